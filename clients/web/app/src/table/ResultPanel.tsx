import type { ComponentChildren } from "preact";
import type { Public, Result } from "wyrmhall-client";
import { Icon } from "../ui/Icon";
import type { GameTable, SeatInfo, View } from "./contract";
import { isDeleted } from "./deleted";
import { describeEnding, describeLeavers, describeOutcome } from "./narration";
import { SeatMark } from "./SeatTag";
import "./styles/result.css";

interface Props {
  game: GameTable;
  view: View;
  table: Public;
  result: Result;
  /** Beside a player's name. */
  menu?(seat: SeatInfo): ComponentChildren;
  /** Under a player's name. */
  detail?(seat: SeatInfo): ComponentChildren;
  children?: ComponentChildren;
}

/** How a match ended: the places and scores, then `children`, then what the end has laid open. */
export function ResultPanel(props: Props) {
  const { game, view, result, children } = props;
  const rank = (seat: SeatInfo) => result.ranks[seat.index] ?? 0;
  const seats = [...view.seats].sort((a, b) => rank(a) - rank(b));
  return (
    <section class="panel result stack" aria-label="Result">
      <div>
        <h2>{describeOutcome(result, view)}</h2>
        <p class="muted small">
          {describeEnding(result.reason, game, view)} {describeLeavers(result, view)}
        </p>
      </div>
      {result.winners.length > 0 && (
        <table class="grid-table">
          <thead>
            <tr>
              <th>Place</th>
              <th>Player</th>
              <th class="number">{game.scoreLabel ?? "Score"}</th>
            </tr>
          </thead>
          {seats.map((seat) => (
            <Standing key={seat.index} {...props} seat={seat} />
          ))}
        </table>
      )}
      {children}
      {game.Revealed && <game.Revealed view={view} />}
    </section>
  );
}

function Standing({ game, view, table, result, menu, detail, seat }: Props & { seat: SeatInfo }) {
  const sitter = table.seats[seat.index];
  const name = <bdi>{seat.name}</bdi>;
  const score = result.scores[seat.index] ?? 0;
  const breakdown = game.breakdown?.(seat.index, view, score);
  return (
    <tbody>
      <tr>
        <td>{result.ranks[seat.index]}</td>
        <th scope="row">
          <span class="seat-tag">
            <SeatMark seat={seat.index} />
            {sitter?.user && !isDeleted(sitter) ? <a href={`/u/${sitter.user}`}>{name}</a> : name}
            {seat.you && <span class="seat-note">you</span>}
            {seat.resigned && <Icon name="flag" label="Resigned" />}
            {seat.winner && <Icon name="crown" label="Winner" />}
            {menu?.(seat)}
          </span>
        </th>
        <td class="number">{score}</td>
      </tr>
      <tr class="standing-details">
        <td />
        <td colSpan={2}>
          {breakdown && <span class="help">{breakdown}</span>}
          {detail?.(seat)}
        </td>
      </tr>
    </tbody>
  );
}

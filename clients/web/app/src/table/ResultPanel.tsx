import type { ComponentChildren } from "preact";
import type { Result } from "wyrmhall-client";
import type { GameTable, SeatInfo, View } from "./contract";
import { describeEnding, describeLeavers, describeOutcome } from "./narration";
import { SeatTag } from "./SeatTag";

interface Props {
  game: GameTable;
  view: View;
  result: Result;
  extra?(seat: SeatInfo): ComponentChildren;
  children?: ComponentChildren;
}

export function ResultPanel({ game, view, result, extra, children }: Props) {
  const rank = (seat: number) => result.ranks[seat] ?? 0;
  const seats = [...view.seats].sort((a, b) => rank(a.index) - rank(b.index));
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
          <tbody>
            {seats.map((seat) => (
              <tr key={seat.index}>
                <td>{rank(seat.index)}</td>
                <th scope="row">
                  <SeatTag seat={{ ...seat, time: undefined }} />
                  {extra?.(seat)}
                  <p class="help">{game.breakdown?.(seat.index, view)}</p>
                </th>
                <td class="number">{result.scores[seat.index]}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {children}
      {game.Revealed && <game.Revealed view={view} />}
    </section>
  );
}

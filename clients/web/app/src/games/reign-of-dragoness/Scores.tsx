/** The score sheet, and the record of the cards that have been played. */

import { useState } from "preact/hooks";
import { classes, Dialog, plural, SeatMark } from "../../table/kit";
import { Card, Chip, Chips } from "./Card";
import { type GameView, info, player, REVIVE } from "./model";

/** As many rounds as fit beside the table. */
const RECENT = 4;

function Sheet({ view, whole }: { view: GameView; whole?: boolean }) {
  const all = view.board.history.map((score, index) => ({ ...score, round: index + 1 }));
  const rounds = whole ? all : all.slice(-RECENT);
  return (
    <table class={classes("rod-sheet", whole && "grid-table")}>
      <thead>
        <tr>
          <th scope="col">Round</th>
          {rounds.map(({ round }) => (
            <th key={round} scope="col">
              {round}
            </th>
          ))}
          <th scope="col">Total</th>
        </tr>
      </thead>
      <tbody>
        {view.seats.map(({ index, name }) => (
          <tr key={index}>
            <th scope="row">
              <SeatMark seat={index} /> <bdi>{name}</bdi>
            </th>
            {rounds.map(({ round, points, left, winner }) => (
              <td key={round} class={classes(winner === index && "won")}>
                <span>{points[index]}</span>
                {whole && <small>{winner === index ? "out" : `${left[index]} left`}</small>}
              </td>
            ))}
            <td>
              <b>{player(view, index).points}</b>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Played({ view }: { view: GameView }) {
  const { pile, spent, aside } = view.board;
  const earlier = spent
    .map((id) => ({ id, card: info(view, id) }))
    .sort(
      ({ card: a }, { card: b }) =>
        (a.number ?? 0) - (b.number ?? 0) || (a.jewels ?? 0) - (b.jewels ?? 0),
    );
  return (
    <div class="stack">
      <h3>On this pile</h3>
      {pile.length === 0 && <p class="muted">Nothing yet.</p>}
      {pile.map((laid) => (
        <p key={laid.cards.join()} class="row">
          <SeatMark seat={laid.seat} /> <bdi>{view.seats[laid.seat]?.name}</bdi>
          {laid.revived && <Chip card={info(view, REVIVE)} />}
          <Chips view={view} laid={laid} />
        </p>
      ))}
      <h3>On earlier piles of this round</h3>
      {spent.length === 0 && <p class="muted">Nothing yet.</p>}
      <div class="rod-spent">
        {earlier.map((each, index) => (
          <Card key={index} {...each} />
        ))}
      </div>
      <p class="muted">Out of play, face down: {plural(aside, "card")}.</p>
    </div>
  );
}

export function Scores({ view }: { view: GameView }) {
  const [open, setOpen] = useState<"sheet" | "played">();
  const close = () => setOpen(undefined);
  return (
    <section class="rod-scores" aria-label="Scores">
      <h2>
        Round {view.board.round} of {view.board.rounds}
      </h2>
      <Sheet view={view} />
      {view.mode !== "overlay" && (
        <div class="rod-records">
          <button type="button" class="button" onClick={() => setOpen("sheet")}>
            Scores
          </button>
          <button
            type="button"
            class="button"
            aria-label="Cards played"
            onClick={() => setOpen("played")}
          >
            Played
          </button>
        </div>
      )}
      {open === "sheet" && (
        <Dialog wide={view.board.history.length > RECENT} title="Scores" onClose={close}>
          <Sheet view={view} whole />
        </Dialog>
      )}
      {open === "played" && (
        <Dialog wide title="Cards played" onClose={close}>
          <Played view={view} />
        </Dialog>
      )}
    </section>
  );
}

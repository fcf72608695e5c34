/** How the latest round ended: its last play, and everyone's points. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { classes, noteTable, SeatMark, tableNote, who } from "../../table/kit";
import { Cards } from "./Card";
import { type GameView, player } from "./model";

/** Whether a round's end is still to be read, and the function that marks it as read. */
export function useUnreadEnd({ board, mode, seat, table }: GameView): [boolean, () => void] {
  const live = mode === "live";
  const [read, setRead] = useState(() => (live ? tableNote(table).roundRead : undefined));
  const ended = board.history.length;
  const unread = ended > 0 && ended !== read;
  const markRead = () => {
    if (!unread) return;
    setRead(ended);
    if (live) noteTable(table, { roundRead: ended }, seat === null ? "watched" : "tables");
  };
  return [unread, markRead];
}

export function RoundEnd({ view, children }: { view: GameView; children?: ComponentChildren }) {
  const { history, went_out } = view.board;
  const score = history.at(-1);
  if (!score || !went_out) return null;
  const left = (seat: number) => score.left[seat] ?? 0;
  const seats = view.seats.toSorted((a, b) => left(a.index) - left(b.index));
  return (
    <section class="rod-end" aria-label={`End of round ${history.length}`}>
      <h2>
        {who(view, score.winner)} went out in round {history.length}
      </h2>
      <div class="rod-layer">
        <Cards view={view} laid={went_out} />
      </div>
      {children}
      <ol>
        {seats.map(({ index, name, you }) => (
          <li key={index} class={classes(you && "own")}>
            <b class={classes("rod-gain", !!score.points[index] && "won")}>
              +{score.points[index]}
            </b>
            <span class="seat-tag">
              <SeatMark seat={index} /> <bdi class="seat-name">{you ? "You" : name}</bdi>
            </span>{" "}
            <span class="rod-left">
              {index === score.winner ? "out" : `${left(index)} left`}, {player(view, index).points}{" "}
              in all
            </span>
          </li>
        ))}
      </ol>
    </section>
  );
}

/** Play goes on while a round's end is read, so this tells a reader whose turn has come. */
export function Continue({ view, onClick }: { view: GameView; onClick(): void }) {
  const own = view.seats.find((seat) => seat.you);
  const timed = own?.time?.since !== undefined;
  return (
    <div class="rod-continue">
      <button type="button" class={classes("button", own && "primary")} onClick={onClick}>
        {own ? "Continue" : "Close"}
      </button>
      {view.moves.length > 0 && <p>{timed ? "Your clock is running" : "It is your turn"}</p>}
    </div>
  );
}

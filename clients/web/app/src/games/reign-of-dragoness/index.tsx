import type { Move, Shapes } from "wyrmhall-client/games/reign-of-dragoness";
import { classes, type GameTable, type TableProps } from "../../table/kit";
import { Hand } from "./Hand";
import { type GameView, player } from "./model";
import { Pile } from "./Pile";
import { Reference } from "./Reference";
import { Continue, RoundEnd, useUnreadEnd } from "./RoundEnd";
import { Scores } from "./Scores";
import { Seats } from "./Seats";
import {
  asking,
  breakdown,
  describeEnd,
  describeEvent,
  describeHand,
  describeMove,
  lesson,
} from "./words";
import "./cards.css";
import "./arena.css";
import "./hand.css";
import "./scores.css";
import "./table.css";

function Table(view: TableProps<Shapes>) {
  const hand = view.private?.hand;
  const [unread, markRead] = useUnreadEnd(view);
  const overlay = view.mode === "overlay";
  // At the end the result shows the last round, except on an overlay, which has no result.
  const showsEnd = unread && (overlay || !view.finished);
  // A player's phone has no room for both. Others keep the seats, as they may never close it.
  const coversSeats = showsEnd && view.seats.some((seat) => seat.you);
  const play = (move: Move) => {
    markRead();
    return view.play(move);
  };
  return (
    <div class={classes("rod-table", showsEnd && (coversSeats ? "reading" : "recalling"))}>
      <div class="rod-above">
        {showsEnd && (
          <RoundEnd key={view.board.history.length} view={view}>
            {!overlay && <Continue view={view} onClick={markRead} />}
          </RoundEnd>
        )}
        {!coversSeats && <Seats view={view} />}
      </div>
      <div class="dock">
        <Pile view={view} />
        <Scores view={view} />
        {!!hand?.length && <Hand {...view} hand={hand} play={play} />}
      </div>
    </div>
  );
}

function Revealed({ view }: { view: GameView }) {
  return view.board.phase === "over" ? <RoundEnd view={view} /> : null;
}

export default {
  Table,
  asking,
  describeEvent,
  describeMove,
  describeHand,
  describeEnd,
  lesson,
  Reference,
  scoreLabel: "Points",
  score: (seat, { board }) => board.players[seat]?.points,
  breakdown,
  Revealed,
  pass: {
    label: "Pass on this pile",
    question: "any",
    answer: "pile",
    offered: (view) =>
      view.board.phase === "follow" && view.seat !== null && !player(view, view.seat).passed,
  },
} satisfies GameTable<Shapes>;

import type { Shapes } from "wyrmhall-client/games/reign-of-dragoness";
import type { GameTable, TableProps } from "../../table/kit";
import { Arena } from "./Arena";
import { Hand } from "./Hand";
import { findPass, player } from "./model";
import { Reference } from "./Reference";
import { Scores } from "./Scores";
import { asking, describeEnd, describeEvent, describeMove, lesson } from "./words";
import "./arena.css";
import "./table.css";

function Table(props: TableProps<Shapes>) {
  const hand = props.private?.hand;
  return (
    <div class="rod-table">
      <Arena view={props} />
      {!!hand?.length && <Hand {...props} hand={hand} />}
      <Scores view={props} />
    </div>
  );
}

export default {
  Table,
  asking,
  describeEvent,
  describeMove,
  describeEnd,
  lesson,
  Reference,
  scoreLabel: "Points",
  pass: {
    label: "Pass on this pile",
    find: findPass,
    // The choice is cleared when the pile ends, so that it never applies to an unseen pile.
    offered: (view) =>
      view.board.phase === "follow" && view.seat !== null && !player(view, view.seat).passed,
  },
} satisfies GameTable<Shapes>;

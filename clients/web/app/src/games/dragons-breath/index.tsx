import type { Shapes } from "wyrmhall-client/games/dragons-breath";
import type { GameTable, TableProps } from "../../table/kit";
import { Cave } from "./Cave";
import { useChoice } from "./choice";
import { Flights } from "./Flights";
import { Floor } from "./Floor";
import { Player } from "./Player";
import { Reference } from "./Reference";
import { asking, describeEnd, describeEvent, describeMove, lesson } from "./words";
import "./cave.css";
import "./pieces.css";
import "./table.css";

function Table(view: TableProps<Shapes>) {
  const choice = useChoice(view);
  const { seats, seat } = view;
  const own = seat === null ? undefined : seats[seat];
  const others = seat === null ? seats : [...seats.slice(seat + 1), ...seats.slice(0, seat)];
  return (
    <div class="db" data-seats={seats.length}>
      <Cave view={view} />
      <div class="db-play">
        {view.board.phase !== "over" && <Floor view={view} choice={choice} />}
        {own && <Player view={view} seat={own} choice={choice} />}
        {others.map((other) => (
          <Player key={other.index} view={view} seat={other} />
        ))}
      </div>
      <Flights view={view} />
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
} satisfies GameTable<Shapes>;

import type { Shapes } from "wyrmhall-client/games/dragons-breath";
import { classes, type GameTable, type TableProps } from "../../table/kit";
import { Cave } from "./Cave";
import { useHeld } from "./choice";
import { Flights } from "./Flights";
import { Floor } from "./Floor";
import { Player } from "./Player";
import { Reference } from "./Reference";
import { asking, breakdown, describeEnd, describeEvent, describeMove, lesson } from "./words";
import "./cave.css";
import "./floor.css";
import "./pieces.css";
import "./table.css";

function Table(view: TableProps<Shapes>) {
  const choice = useHeld(view);
  const { seats, seat } = view;
  const playing = view.board.phase !== "over";
  const own = playing && seat !== null ? seats[seat] : undefined;
  const others = own ? [...seats.slice(own.index + 1), ...seats.slice(0, own.index)] : seats;
  return (
    <div class="db" data-others={others.length}>
      <div class={classes("db-scene", (seats.length === 2 || !playing) && "db-stacked")}>
        <Cave view={view} />
        <div class="db-others">
          {others.map((other) => (
            <Player key={other.index} view={view} seat={other} />
          ))}
        </div>
      </div>
      {playing && (
        <div class="dock db-dock">
          <Floor view={view} choice={choice} />
          {own && <Player view={view} seat={own} choice={choice} />}
        </div>
      )}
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
  score: (seat, { board }) => board.players[seat]?.score,
  breakdown,
} satisfies GameTable<Shapes>;

import type { Shapes } from "wyrmhall-client/games/dragonheart";
import { classes, type GameTable, type TableProps } from "../../table/kit";
import { Board } from "./Board";
import { useCardChoice } from "./choice";
import { breakdown, describeEnd, score } from "./ending";
import { Flights } from "./Flights";
import { Hand } from "./Hand";
import { Player } from "./Player";
import { Reference } from "./Reference";
import { Revealed } from "./Revealed";
import { Voyages } from "./Voyages";
import { asking, describeEvent, describeMove, lesson, remembered } from "./words";
import "./cards.css";
import "./board.css";
import "./spaces.css";
import "./players.css";
import "./table.css";

function Table(view: TableProps<Shapes>) {
  const choice = useCardChoice(view);
  const near = view.seat ?? 0;
  const [own, other] = [view.seats[near], view.seats[1 - near]];
  if (!own || !other) return null;
  const playing = own.you && !view.finished;
  return (
    <div class={classes("dh", playing && "dh-playing")}>
      <Player view={view} seat={other} />
      <Player view={view} seat={own} near />
      <Board view={view} offers={choice.offers} />
      <div class="dock">
        <Voyages view={view} offers={choice.offers} />
        {playing && <Hand view={view} {...choice} />}
      </div>
      <Flights key={view.seq} events={view.events} />
    </div>
  );
}

export default {
  Table,
  asking,
  describeEvent,
  remembered,
  describeMove,
  describeEnd,
  lesson,
  Reference,
  scoreLabel: "Points",
  score,
  breakdown,
  Revealed,
} satisfies GameTable<Shapes>;

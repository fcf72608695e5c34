import type { GameTable } from "../../table/kit";
import { Casting, Fight } from "./Fight";
import { Arrival, Flight } from "./Flight";
import { Hands } from "./Hands";
import { Hordes, Supply } from "./Hordes";
import { Leaders } from "./Leaders";
import { lesson } from "./lessons";
import { describeEvent, joinEvents } from "./log";
import { Orders } from "./Orders";
import { usePilot } from "./pilot";
import { Reference } from "./Reference";
import { Sky } from "./Sky";
import { breakdown, knockedOut, score, seatColors } from "./seats";
import type { Props, Shapes } from "./types";
import { asking, describeHand, describeMove } from "./words";
import "./art.css";
import "./ground.css";
import "./sky.css";
import "./table.css";
import "./controls.css";
import "./cards.css";

const ENDINGS: Record<string, string> = {
  "lance brought home": "The lance was brought home.",
  "last with dragons": "Every other horde was brought down.",
  "held the lance at the end": "The last round ended, and the lance decided it.",
  "most dragons at the end": "The last round ended with the lance on the tower: most dragons win.",
};

function Table(view: Props) {
  const parts = { view, pilot: usePilot(view) };
  return (
    <div class="dl-table">
      <Hordes view={view} />
      <Sky {...parts} />
      <Supply board={view.board} />
      <section class="dl-dock" aria-label="Dice and cards">
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
        <section class="dl-news" aria-label="Leaders and fights" tabIndex={0}>
          <Leaders {...parts} />
          <Fight {...parts} />
          <Casting view={view} />
        </section>
        <Hands {...parts} />
        <Flight {...parts} />
        <Arrival {...parts} />
        <Orders {...parts} />
      </section>
    </div>
  );
}

const ANSWERS: Record<string, string> = { pass: "no spell", end_turn: "the end of your turn" };

export default {
  Table,
  asking,
  describeEvent,
  joinEvents,
  describeMove,
  lesson,
  Reference,
  pass: {
    label: "Pass if no spell fits",
    find: ({ moves }) =>
      moves.length === 1 ? moves.find(({ action }) => action === "pass") : undefined,
  },
  describeHand,
  describeAnswer: ({ action }) => ANSWERS[action],
  describeEnd: (reason) => ENDINGS[reason],
  knockedOut,
  scoreLabel: "Dragons",
  score,
  breakdown,
  seatColors,
} satisfies GameTable<Shapes>;

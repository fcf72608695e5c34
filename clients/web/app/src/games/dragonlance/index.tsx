import type { GameTable } from "../../table/kit";
import { Arrival, Flight, Turn } from "./Controls";
import { Casting, Fight } from "./Fight";
import { Hands } from "./Hands";
import { Hordes, Supply } from "./Hordes";
import { lesson } from "./lessons";
import { usePilot } from "./pilot";
import { Reference } from "./Reference";
import { Sky } from "./Sky";
import type { Props, Shapes } from "./types";
import { asking, describeEvent, describeMove } from "./words";
import "./art.css";
import "./sky.css";
import "./table.css";
import "./cards.css";

const ENDINGS: Record<string, string> = {
  "lance brought home": "The lance was brought home.",
  "last with dragons": "Every other horde was brought down.",
  "held the lance at the end": "The last round ended, and the lance decided it.",
  "most dragons at the end": "The last round ended with the lance on the tower: most dragons win.",
};

function Table(view: Props) {
  const pilot = usePilot(view);
  return (
    <div class="dl-table">
      <Sky view={view} pilot={pilot} />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section class="dl-dock" aria-label="Dice and cards" tabIndex={0}>
        <Turn view={view} pilot={pilot} />
        <Flight view={view} pilot={pilot} />
        <Arrival view={view} pilot={pilot} />
        <Casting view={view} />
        <Fight view={view} />
        <Hands view={view} pilot={pilot} />
        <Supply board={view.board} />
      </section>
      <Hordes view={view} />
    </div>
  );
}

export default {
  Table,
  asking,
  describeEvent,
  describeMove,
  lesson,
  Reference,
  pass: {
    label: "Pass when I have no spell that fits",
    sticky: true,
    find: ({ moves }) =>
      moves.length === 1 ? moves.find(({ action }) => action === "pass") : undefined,
  },
  describeEnd: (reason) => ENDINGS[reason],
  knockedOut: ({ board, seats }) => {
    const flying = Object.values(board.dragons).map(({ colour }) => board.hordes[colour]?.seat);
    return seats.map(({ index }) => index).filter((seat) => !flying.includes(seat));
  },
  scoreLabel: "Dragons",
} satisfies GameTable<Shapes>;

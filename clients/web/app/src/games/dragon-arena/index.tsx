import type { Shapes } from "wyrmhall-client/games/dragon-arena";
import type { GameTable } from "../../table/kit";
import { Battle } from "./Battle";
import { DRAMA_MS } from "./drama";
import { LineUp } from "./LineUp";
import { lesson } from "./lessons";
import { type Props, sideOf } from "./model";
import { Reference } from "./Reference";
import { asking, breakdown, describeEnd, describeEvent, describeMove } from "./words";
import "./styles/marks.css";
import "./styles/backdrop.css";
import "./styles/stage.css";
import "./styles/plates.css";
import "./styles/drama.css";
import "./styles/effects.css";
import "./styles/moves.css";
import "./styles/reserves.css";
import "./styles/facts.css";
import "./styles/line-up.css";
import "./styles/cards.css";
import "./styles/table.css";

/** The winner has a moment to itself after the last blow. */
const BOW_MS = 700;

function Table(view: Props) {
  return sideOf(view, 0).fighter === undefined ? <LineUp view={view} /> : <Battle view={view} />;
}

export default {
  Table,
  asking,
  describeEvent,
  describeMove,
  describeEnd,
  lesson,
  Reference,
  finaleMs: DRAMA_MS + BOW_MS,
  scoreLabel: "KOs",
  score: (seat, view) => view.board.team_size - sideOf(view, 1 - seat).left,
  breakdown,
} satisfies GameTable<Shapes>;

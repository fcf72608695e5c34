/** Dragon's Breath's events, moves and lessons in words. */

import type { Event, Move } from "wyrmhall-client/games/dragons-breath";
import { type Lesson, list, plural, who } from "../../table/kit";
import { type Colour, tally, type View } from "./pieces";

/** "a red stone", "2 red stones" or "a blue and a red stone". */
function some(stones: Colour[]): string {
  if (new Set(stones).size < stones.length) return `${tally(stones)} stones`;
  return `${list(stones.map((stone) => `a ${stone}`))} stone`;
}

export function describeEvent(event: Event, view: View): string {
  if (event.kind === "round_ended") return `Round ${event.round} is over.`;
  if (event.kind === "round_began") {
    return `Round ${event.round} began. ${who(view, event.fire_breather)} became the fire-breather.`;
  }
  const name = who(view, event.seat);
  switch (event.kind) {
    case "lifted": {
      const { ring, manner, stones, knocked } = event;
      const fell = stones.length ? plural(stones.length, "stone") : "no stone";
      const more = knocked.length ? ` and knocked down ${knocked.length} more` : "";
      const egg = event.egg_fell ? ` The egg fell${more}!` : "";
      return `${name} lifted ring ${ring} ${manner}, and ${fell} fell.${egg}`;
    }
    case "hoarded":
      return `${name} put ${some(event.stones)} in the chest.`;
    case "placed":
      return `${name} placed a ${event.stone} stone${event.space === "rainbow" ? " on a rainbow space" : ""}.`;
    case "set_aside":
      return `${name} set a ${event.stone} stone aside, as none would fit.`;
    case "shifted":
      return `${name} shifted a ${event.stone} stone to another amulet.`;
    case "completed":
      return `${name} completed an amulet for ${plural(event.points, "point")}.`;
  }
}

export function describeMove(move: Move, { board, seat }: View): string {
  const amulet = (id: string) => `amulet ${(board.players[seat ?? 0]?.amulets[id]?.slot ?? 0) + 1}`;
  if ("lift" in move) return `Lift ${move.lift}`;
  if ("hoard" in move) return `Put ${some(move.hoard)} in the chest`;
  if ("set_aside" in move) return `Set a ${move.set_aside} stone aside`;
  const target = `the ${move.space} space of ${amulet(move.amulet)}`;
  if ("place" in move) return `Place a ${move.place} stone on ${target}`;
  return `Shift the ${move.shift} stone from ${amulet(move.from_amulet)} to ${target}`;
}

const DECISIONS = {
  lift: {
    asking: "Lift the next ring of ice",
    title: "You are the fire-breather",
    text: "Lift a ring, and stones fall for the others to score with, so you want few to fall. A gentle lift drops fewer stones but risks the egg. If the egg falls, you can hoard only one stone a turn for the rest of the round.",
  },
  hoard: {
    asking: "Put fallen stones in your chest",
    title: "Hoarding stones",
    text: "You score nothing this round, but stones in your chest are out of the others’ reach. Look at the empty spaces on their amulets, and take the colours they need most.",
  },
  set_aside: {
    asking: "No stone fits: set one aside",
    title: "Nothing fits",
    text: "No fallen stone fits your amulets, so you take one out of the round. Choose a colour that someone else needs.",
  },
  shift: {
    asking: "Place a fallen stone, or first shift one of yours",
    title: "Shifting stones",
    text: "Before you take a stone, you may move stones between your amulets, each one once. Choose a ringed stone on an amulet, then its new space. That can complete an amulet, or make room.",
  },
  place: {
    asking: "Place a fallen stone on an amulet",
    title: "Filling amulets",
    text: "Choose a fallen stone, then an empty space of its colour and shape on one of your amulets. A rainbow space takes any stone. A full amulet scores the number on top, and you draw a new one.",
  },
};

function decision({ moves }: View) {
  const kinds = Object.keys(DECISIONS) as (keyof typeof DECISIONS)[];
  return kinds.find((kind) => moves.some((move) => kind in move));
}

export function asking(view: View): string | undefined {
  const kind = decision(view);
  if (kind) return DECISIONS[kind].asking;
  return view.board.phase === "lift" ? `Ring ${view.board.lifted + 1} comes off next` : undefined;
}

export function lesson(view: View): Lesson | undefined {
  const id = decision(view);
  return id && { id, title: DECISIONS[id].title, text: DECISIONS[id].text };
}

export function describeEnd(reason: string): string | undefined {
  return {
    "most points": "The richest amulets win.",
    "a tie for most points": "Those who tie for the most points share the win.",
  }[reason];
}

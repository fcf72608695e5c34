/** Dragon's Breath's events, moves and lessons in words. */

import type { Event, Move } from "wyrmhall-client/games/dragons-breath";
import { type Lesson, list, plural, who } from "../../table/kit";
import { type Colour, tally, type View } from "./pieces";

/** Amulets are named by where they lie, since the number on one is its points. */
export const SLOTS = ["left", "middle", "right"];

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
    case "shifted": {
      const where = event.from_amulet === event.amulet ? "within its" : "to another";
      return `${name} shifted a ${event.stone} stone ${where} amulet.`;
    }
    case "completed":
      return `${name} completed an amulet for ${plural(event.points, "point")}.`;
  }
}

export function describeMove(move: Move, { board, seat }: View): string {
  const amulet = (id: string) =>
    `your ${SLOTS[board.players[seat ?? 0]?.amulets[id]?.slot ?? 0]} amulet`;
  if ("lift" in move) return `Lift ${move.lift}`;
  if ("hoard" in move) return `Put ${some(move.hoard)} in the chest`;
  if ("set_aside" in move) return `Set a ${move.set_aside} stone aside`;
  const target = `the ${move.space} space of ${amulet(move.amulet)}`;
  if ("place" in move) return `Place a ${move.place} stone on ${target}`;
  const within = move.from_amulet === move.amulet;
  const source = within ? `its ${move.from_space} space` : amulet(move.from_amulet);
  return `Shift the ${move.shift} stone from ${source} to ${target}`;
}

const DECISIONS = {
  lift: {
    asking: "Lift the next ring of ice",
    title: "You breathe the fire",
    text: "The others score with what falls. A gentle lift drops fewer stones but risks the egg. If that falls, you hoard one stone a turn instead of two.",
  },
  hoard: {
    asking: "Put fallen stones in your chest",
    title: "Hoarding stones",
    text: "You score nothing this round, but the others cannot use what is in your chest. Take the colours that their amulets need.",
  },
  set_aside: {
    asking: "No stone fits: set one aside",
    title: "Nothing fits",
    text: "No fallen stone fits your amulets, so you take one out of the round. Choose a colour that someone else needs.",
  },
  shift: {
    asking: "Place a stone, or first shift one",
    title: "Shifting stones",
    text: "First you may shift each of your stones once, to fill an amulet or make room. Choose a ringed stone, then its new space.",
  },
  place: {
    asking: "Place a fallen stone on an amulet",
    title: "Filling amulets",
    text: "Choose a fallen stone, then a space of its colour or a rainbow. A full amulet scores the points on top of it.",
  },
};

function decision({ moves }: View) {
  const kinds = Object.keys(DECISIONS) as (keyof typeof DECISIONS)[];
  return kinds.find((kind) => moves.some((move) => kind in move));
}

export function asking(view: View): string | undefined {
  const kind = decision(view);
  if (kind === "set_aside" && view.moves.some((move) => "shift" in move)) {
    return "No stone fits: shift, or set one aside";
  }
  if (kind) return DECISIONS[kind].asking;
  return view.board.phase === "lift" ? `Ring ${view.board.lifted + 1} comes off next` : undefined;
}

export function lesson(view: View): Lesson | undefined {
  const id = decision(view);
  return id && { id, title: DECISIONS[id].title, text: DECISIONS[id].text };
}

export function breakdown(seat: number, { board }: View): string {
  const values = board.players[seat]?.values ?? [];
  if (!values.length) return "No amulet completed";
  return `${values.toSorted((a, b) => b - a).join(" + ")} from ${plural(values.length, "amulet")}`;
}

export function describeEnd(reason: string): string | undefined {
  return {
    "most points": "The richest amulets win.",
    "a tie for most points": "Those who tie for the most points share the win.",
  }[reason];
}

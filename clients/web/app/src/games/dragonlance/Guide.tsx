/** A spell, item or leader with its text. Leaders and items also get a word of advice. */

import { Crest, Glyph } from "./art";
import type { Board } from "./types";

const ARMOUR = "It works by itself, every time, but not against Fear.";
const ASKED = "You are asked whenever its bearer is about to fall.";

/** By a leader's colour or an item's id. */
const ADVICE: Record<string, string> = {
  gold: "So spend your spells freely: the last one is always replaced.",
  red: "It counts only when your dragon starts the fight, so strike first.",
  silver: "It counts only when your dragon is attacked, which suits a run home with the lance.",
  blue: "In attack and in defence, your dragon throws two dice and the lower is ignored.",
  bronze: "A shot that loses costs you nothing, but no shot can seize the lance or an item.",
  green: "Keep the higher to fly further, or a 1 or a 2 to draw a spell.",
  shield_of_huma: ARMOUR,
  dragon_armor: ARMOUR,
  hammer_of_kharas: "It counts only when its bearer starts the fight.",
  nightbringer_mace: "It adds nothing in defence.",
  flute_of_wind_dancing: ASKED,
  staff_of_magius: ASKED,
};

function Entry({ board: { guide }, id }: { board: Board; id: string }) {
  const about = guide.leaders[id] ?? guide.items[id] ?? guide.spells[id];
  return (
    <li class="dl-card">
      {id in guide.leaders ? <Crest colour={id} /> : <Glyph name={id} />}
      <b>
        {about?.name} {about?.side && <span class="badge">{about.side}</span>}
      </b>
      <small>
        {about?.text} {ADVICE[id]}
      </small>
    </li>
  );
}

export function Entries({ board, ids }: { board: Board; ids: string[] }) {
  if (!ids.length) return null;
  return (
    <ul class="dl-entries">
      {ids.map((id, index) => (
        <Entry key={`${index} ${id}`} {...{ board, id }} />
      ))}
    </ul>
  );
}

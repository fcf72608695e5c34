/** A card at full size, and the symbols that it shares with the rest of the table. */

import type { AbilityFace, CardFace } from "wyrmhall-client/games/hero-realms";
import { capital, classes } from "../../table/kit";
import { EMBLEMS, Glyph, Picture, type Shape } from "./art";
import { ABILITIES, type AbilityName, cardInWords } from "./words";

const GAINS = ["gold", "combat", "health"] as const;
type Gain = (typeof GAINS)[number];

/** A number on a coin, a burst or a heart. */
export function Pip({ of, amount }: { of: Gain; amount: number | string }) {
  const crowded = `${amount}`.length > (of === "combat" ? 1 : 2);
  return (
    <span class={`hr-pip hr-pip-${of}`} role="img" aria-label={`${amount} ${of}`}>
      <Glyph shape={of} />
      <b class={classes(crowded && "hr-long")}>{amount}</b>
    </span>
  );
}

export function Defense({ face }: { face: Pick<CardFace, "defense" | "guard"> }) {
  const label = `${face.guard ? "Guard, defense" : "Defense"} ${face.defense}`;
  return (
    <span class={classes("hr-defense", face.guard && "guard")} role="img" aria-label={label}>
      {face.guard && <small>Guard</small>}
      <span class="hr-pip">
        <Glyph shape="shield" />
        <b>{face.defense}</b>
      </span>
    </span>
  );
}

/** An ability's gains as symbols, and the rest in words. */
export function Effect({ ability }: { ability: AbilityFace }) {
  const parts = ability.rest?.replace(/ you have in play/g, "").split(/gain (\d+ \w+)/i) ?? [];
  return (
    <span class="hr-effect">
      {GAINS.map((gain) => ability[gain] && <Pip key={gain} of={gain} amount={ability[gain]} />)}{" "}
      {parts.map((part, index) => {
        if (index % 2 === 0) return part === "." ? "" : part;
        const [amount, gain] = part.split(" ");
        return (
          <Pip
            key={index}
            of={gain as Gain}
            amount={index > 1 || !ability.combat ? `${amount}` : `+${amount}`}
          />
        );
      })}
    </span>
  );
}

/** The label of an ability's trigger: Expend, Ally or Sacrifice. */
export function Trigger({ name, face }: { name: AbilityName; face: CardFace }) {
  if (name === "primary") return null;
  const shape: Shape = name === "ally" ? EMBLEMS[face.faction ?? "wild"] : name;
  return (
    <span class="hr-trigger">
      <Glyph shape={shape} />
      {capital(name)}
    </span>
  );
}

export function tint(face: CardFace): string {
  return `hr-tint-${face.faction ?? (face.cost ? "gem" : "plain")}`;
}

export function Card({ card, face }: { card: string; face: CardFace }) {
  const [name, epithet] = face.name.split(", ");
  return (
    <span class={classes("hr-card", tint(face))} role="img" aria-label={cardInWords(face)}>
      <span class="hr-title">
        <span>
          <b>{name}</b>
          <small>{epithet ?? capital(`${face.faction ?? ""} ${face.type}`.trim())}</small>
        </span>
        {face.cost > 0 && <Pip of="gold" amount={face.cost} />}
      </span>
      <span class="hr-scene">
        <Picture card={card} face={face} />
        {face.faction && <Glyph shape={EMBLEMS[face.faction]} />}
        {face.defense && <Defense face={face} />}
      </span>
      {ABILITIES.map(
        (key) =>
          face[key] && (
            <span key={key} class={classes("hr-ability", key, !face[key].rest && "bare")}>
              <Trigger name={key} face={face} /> <Effect ability={face[key]} />
            </span>
          ),
      )}
    </span>
  );
}

export function CardBack() {
  return (
    <span class="hr-back">
      <Glyph shape="sword" />
    </span>
  );
}

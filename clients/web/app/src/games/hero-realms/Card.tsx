/** A card's face, and the symbols that it shares with the rest of the table. */

import type { AbilityFace, CardFace, InPlay } from "wyrmhall-client/games/hero-realms";
import { capital, classes, Icon } from "../../table/kit";
import { EMBLEMS, Glyph, Picture, type Shape } from "./art";
import { ABILITIES, type AbilityName, cardInWords } from "./words";

const GAINS = ["gold", "combat", "health"] as const;
type Gain = (typeof GAINS)[number];

/** A number on a coin, a burst or a heart. */
export function Pip({ of, amount }: { of: Gain; amount: number | string }) {
  return (
    <span
      class={classes(`hr-pip hr-pip-${of}`, `${amount}`.length > 1 && "long")}
      role="img"
      aria-label={`${amount} ${of}`}
    >
      <Glyph shape={of} />
      <b>{amount}</b>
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

export function Gains({ ability }: { ability: AbilityFace }) {
  return <>{GAINS.map((of) => ability[of] && <Pip key={of} of={of} amount={ability[of]} />)}</>;
}

/** An ability in a few words, with symbols for its gains. */
function BriefEffect({ ability }: { ability: AbilityFace }) {
  const parts = ability.brief?.split(/gain (\d+ \w+)/i) ?? [];
  return (
    <span class="hr-effect">
      <Gains ability={ability} />{" "}
      {parts.map((part, index) => {
        if (index % 2 === 0) return part.replace(/ (?=\d)/g, "\u00a0");
        const [amount, gain] = part.split(" ") as [string, Gain];
        return <Pip key={index} of={gain} amount={ability[gain] ? `+${amount}` : amount} />;
      })}
    </span>
  );
}

/** An ability's whole text, in which the numbers stand on their symbols. */
function FullEffect({ ability }: { ability: AbilityFace }) {
  const parts = ability.text.split(/(\d+)(?= (?:gold|combat|health))/);
  return (
    <span class="hr-effect">
      {parts.map((part, index) => {
        const gain =
          index % 2 === 1 && GAINS.find((each) => parts[index + 1]?.startsWith(` ${each}`));
        return gain ? <Pip key={index} of={gain} amount={part} /> : part;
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
      <span>{capital(name)}</span>
    </span>
  );
}

export function tint(face: CardFace): string {
  return `hr-tint-${face.faction ?? (face.cost ? "gem" : "plain")}`;
}

/** Why an ability of a card in play cannot be used now. */
export function idleness(name: AbilityName, piece?: InPlay): "used" | "locked" | undefined {
  if (name === "expend" && piece?.expended) return "used";
  return name === "ally" && piece?.ally !== "ready" ? piece?.ally : undefined;
}

interface Props {
  card: string;
  face: CardFace;
  /** Small, with its abilities in a few words. */
  brief?: boolean;
  piece?: InPlay;
}

export function Abilities({ face, brief, piece }: Omit<Props, "card">) {
  const Effect = brief ? BriefEffect : FullEffect;
  return (
    <span class="hr-abilities">
      {ABILITIES.map((name) => {
        const ability = face[name];
        const idle = idleness(name, piece);
        return (
          ability && (
            <span key={name} class={classes("hr-ability", name, idle && "idle")}>
              {idle && <Icon name={idle === "used" ? "check" : "lock"} />}
              <Trigger name={name} face={face} /> <Effect ability={ability} />
            </span>
          )
        );
      })}
    </span>
  );
}

export function Card({ card, face, brief, piece }: Props) {
  const [name, epithet] = face.name.split(", ");
  return (
    <span
      class={classes("hr-card", tint(face), brief ? "brief" : "full")}
      role="img"
      aria-label={cardInWords(face)}
    >
      <span class="hr-title">
        <span>
          <b>{name}</b>
          {!brief && <small>{epithet}</small>}
        </span>
        {face.cost > 0 && <Pip of="gold" amount={face.cost} />}
      </span>
      <span class="hr-scene">
        <Picture card={card} face={face} />
        {face.faction && <Glyph shape={EMBLEMS[face.faction]} />}
        {face.defense && <Defense face={face} />}
      </span>
      {!brief && (
        <span class="hr-kind">{capital(`${face.faction ?? ""} ${face.type}`.trim())}</span>
      )}
      <Abilities face={face} brief={brief} piece={piece} />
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

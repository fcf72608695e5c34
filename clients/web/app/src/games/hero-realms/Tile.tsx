/** Cards in play, drawn small, with a button on each ability that can be used. */

import type { Move } from "wyrmhall-client/games/hero-realms";
import { classes, Icon } from "../../table/kit";
import { Glyph, Picture, subjectOf } from "./art";
import { Defense, Effect, Trigger, tint } from "./Card";
import { face, offered, type Piece, press, shortName, useTable } from "./model";
import { ABILITIES, type AbilityName, cardInWords, describeMove } from "./words";

/** A card's name, which opens the card at full size. */
export function Name({ card, count = 1 }: { card: string; count?: number }) {
  const table = useTable();
  const printed = face(table, card);
  return (
    <button
      type="button"
      class={classes("hr-name", tint(printed))}
      title={cardInWords(printed)}
      onClick={() => table.browse({ title: printed.name, cards: () => [card] })}
    >
      <Glyph shape={subjectOf(card, printed)} />
      <span class="sr-only">Read</span>
      <span>{shortName(table, card)}</span>
      {count > 1 && `×${count}`}
    </button>
  );
}

function Ability({ name, piece, move }: { name: AbilityName; piece: Piece; move?: Move }) {
  const table = useTable();
  const printed = face(table, piece.card);
  const ability = printed[name];
  if (!ability) return null;
  const used = name === "expend" ? piece.expended : name === "ally" && piece.ally === "used";
  const locked = name === "ally" && piece.ally === "locked";
  const content = (
    <span class="hr-clamp">
      {used && <Icon name="check" label="Used" />}
      {locked && <Icon name="lock" label="Needs an ally" />}
      <Trigger name={name} face={printed} /> <Effect ability={ability} />
    </span>
  );
  const style = classes("hr-ability", name, (used || locked) && "idle");
  if (!move) return <span class={style}>{content}</span>;
  const label = `${describeMove(move, table)}: ${ability.text}`;
  return (
    <button type="button" class={style} title={label} {...press(table, move)}>
      <span class="sr-only">{shortName(table, piece.card)}:</span>
      {content}
    </button>
  );
}

export function Tile({ seat, piece, count }: { seat: number; piece: Piece; count?: number }) {
  const table = useTable();
  const printed = face(table, piece.card);
  const own = seat === table.seat ? offered(table, { piece: piece.key }) : [];
  const [stun] = offered(table, { piece: piece.key, target: seat });
  const aimed = stun ?? own.find((move) => move.do === "prepare");
  const spent = !printed.defense && !printed.sacrifice && (piece.ally ?? "used") === "used";
  // To save room, show the primary ability, which is already used, only if it is all symbols.
  const shown = ABILITIES.filter((name) => (name === "primary" ? !printed[name]?.rest : !spent));
  const size = spent ? "slim" : shown.some((name) => printed[name]?.rest) && "wordy";
  return (
    <li class={classes("hr-tile", tint(printed), size, piece.expended && "expended")}>
      <Name card={piece.card} count={count} />
      <span class="hr-scene">
        <Picture card={piece.card} face={printed} />
      </span>
      {shown.map((name) => (
        <Ability
          key={name}
          name={name}
          piece={piece}
          move={own.find((move) => move.do === "use" && move.ability === name)}
        />
      ))}
      {printed.defense && (
        <span class="hr-foot">
          {aimed && (
            <button
              type="button"
              class={classes("hr-aim", stun && "hostile")}
              aria-label={describeMove(aimed, table)}
              {...press(table, aimed)}
            >
              {stun ? "Stun" : "Prepare"}
            </button>
          )}
          <Defense face={printed} />
        </span>
      )}
    </li>
  );
}

/** Cards in play as tiles. Copies of a card with no usable ability share one tile. */
export function Tiles({ seat, pieces, label }: { seat: number; pieces: Piece[]; label: string }) {
  const table = useTable();
  const stacks = new Map<string, { piece: Piece; count: number }>();
  for (const piece of pieces) {
    const { defense, ally, sacrifice } = face(table, piece.card);
    const key = defense || ally || sacrifice ? piece.key : piece.card;
    stacks.set(key, { piece, count: (stacks.get(key)?.count ?? 0) + 1 });
  }
  return (
    <ul class="hr-tiles" aria-label={label}>
      {[...stacks].map(([key, stack]) => (
        <Tile key={key} seat={seat} {...stack} />
      ))}
    </ul>
  );
}

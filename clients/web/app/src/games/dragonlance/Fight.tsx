/** The current or latest fight, and the cards that can still be dispelled. */

import { capital, classes, Icon } from "../../table/kit";
import { Crest, Die, Glyph } from "./art";
import { lastFight, lastRound } from "./recent";
import type { Fighter, Throw, View } from "./types";
import { colourOf, describeEvent, named, signed, spellName } from "./words";

function Side({ side, part, won }: { side: Fighter | Throw; part: string; won: boolean }) {
  const dice = "dice" in side ? side.dice : [];
  const counted = dice.indexOf(Math.max(...dice));
  return (
    <div class={classes("dl-side", won && "dl-won")}>
      <b>
        <Crest colour={colourOf(side.dragon)} /> {named(side.dragon)}{" "}
        {won && <Icon name="crown" label="won" />}
      </b>
      <small>{part}</small>
      <div class="dl-throw">
        {!dice.length && <Die />}
        {dice.map((face, index) => (
          <Die key={`${index} ${face}`} face={face} dropped={index !== counted} />
        ))}
        {"total" in side && <strong>= {side.total}</strong>}
      </div>
      <ul>
        {side.modifiers.map(({ source, name, amount }) => (
          <li key={source}>
            <b>{signed(amount)}</b> {name}
          </li>
        ))}
      </ul>
    </div>
  );
}

export function Fight({ view }: { view: View }) {
  const last = view.board.combat ? undefined : lastFight(lastRound(view));
  const fight = view.board.combat ?? last?.fought;
  if (!fight) return null;
  const title = last ? "The last fight" : "The fight";
  const winner = last?.fought.winner;
  const told = last?.aftermath.filter(({ kind }) => kind !== "hit");
  const part = fight.aim === "damage" ? "attacks" : `goes for the ${fight.aim}`;
  return (
    <section class={classes("dl-panel dl-fight", last && "dl-past")} aria-label={title}>
      <h2>{title}</h2>
      <Side side={fight.attacker} part={part} won={winner === fight.attacker.dragon} />
      <Side side={fight.defender} part="defends" won={winner === fight.defender.dragon} />
      {told && (
        <p>
          {told.map((event) => describeEvent(event, view)).join(" ") ||
            (winner ? `${named(winner)} won.` : "A tie: nobody falls.")}
        </p>
      )}
    </section>
  );
}

export function Casting({ view: { board } }: { view: View }) {
  if (!board.casting) return null;
  return (
    <section class="dl-panel" aria-label="Being cast">
      {board.casting.map(({ horde, dragon, spell }, depth) => (
        <div key={`${depth} ${spell}`} class="dl-card">
          <Glyph name={spell} />
          <b>
            {dragon ? named(dragon) : capital(horde)} casts {spellName(board, spell)}
          </b>
          <small>{board.guide.spells[spell]?.text}</small>
        </div>
      ))}
    </section>
  );
}

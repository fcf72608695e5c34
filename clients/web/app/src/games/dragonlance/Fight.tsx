/** The current or latest fight, and the cards that can still be dispelled. */

import { capital, classes, Icon } from "../../table/kit";
import { Crest, Die, Glyph } from "./art";
import { describeEvent } from "./log";
import type { Parts } from "./pilot";
import { lastFight } from "./recent";
import type { Board, Fighter, Throw, View } from "./types";
import { colourOf, named, signed, spellName } from "./words";

interface SideProps {
  board: Board;
  side: Fighter | Throw;
  part: string;
  winner?: string;
}

function Side({ board, side, part, winner }: SideProps) {
  const [colour, won] = [colourOf(side.dragon), winner === side.dragon];
  const dice = "dice" in side ? side.dice : [];
  const counted = dice.indexOf(Math.max(...dice));
  const reasons = side.modifiers.map(({ name, amount }) => `${signed(amount)}\u00a0${name}`);
  if (dice.length > 1) reasons.unshift(`${board.guide.leaders[colour]?.name}’s better die`);
  return (
    <div class={classes("dl-side", won && "dl-won")}>
      <p>
        <b>
          <Crest colour={colour} /> {named(side.dragon)}
        </b>
        {part}
      </p>
      {!dice.length && <Die />}
      {dice.map((face, index) => (
        <Die key={`${index} ${face}`} face={face} dropped={index !== counted} />
      ))}
      <small>{reasons.join(", ")}</small>
      {won && <Icon name="crown" label="won" />}
      {"total" in side && <strong>{side.total}</strong>}
    </div>
  );
}

export function Fight({ view, pilot }: Parts) {
  const { board } = view;
  const movedOn = board.casting || (view.moves.length > 0 && pilot.choosing);
  const last = board.combat || movedOn ? undefined : lastFight(view);
  const fight = board.combat ?? last?.fought;
  if (!fight) return null;
  const winner = last?.fought.winner;
  const told = last?.aftermath.filter(
    (event) => event.kind !== "hit" || event.extra || event.absorbed,
  );
  const part = {
    damage: "attacks",
    lance: "for lance",
    item: "for item",
  }[fight.aim];
  return (
    <section
      class={classes("dl-panel dl-fight", last && "dl-past")}
      aria-label={last ? "The last fight" : "The fight"}
    >
      <Side {...{ board, winner, part }} side={fight.attacker} />
      <Side {...{ board, winner }} side={fight.defender} part="defends" />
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
    <section class="dl-casting" aria-label="Being cast">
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

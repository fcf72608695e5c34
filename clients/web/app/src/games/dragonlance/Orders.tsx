/** The bar that says what has been chosen, with the buttons that commit to a move. */

import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { capital, classes, plural, same } from "../../table/kit";
import { Crest, Die, Glyph } from "./art";
import { describeHex, type Power, powersOf } from "./inspect";
import { castsOf, destination, isAttack } from "./offers";
import type { Parts } from "./pilot";
import { useTurnEnd } from "./turnEnd";
import type { Move, View } from "./types";
import { describeMove, dragonsAt, named } from "./words";

interface CommitProps extends Parts {
  steps: Move[];
  look?: string;
  label?: string;
  children: ComponentChildren;
}

function Commit({ view, pilot, steps, look, label, children }: CommitProps) {
  return (
    <button
      type="button"
      class={classes("button", look, same(steps, [view.hint]) && "hinted")}
      aria-label={label}
      onClick={() => pilot.go(steps)}
    >
      {children}
    </button>
  );
}

function Powers({ powers }: { powers: (Power | undefined)[] }) {
  return powers.map(
    (power) =>
      power && (
        <small key={power.name}>
          <b>{power.name}:</b> {power.text}
        </small>
      ),
  );
}

/** The leader or item that the open question is about. */
function powerInQuestion({ board }: View): Power | undefined {
  const { guide, phase, asked } = board;
  if (phase === "pick_die") return guide.leaders[board.turn];
  const item = board.dragons[asked?.dragon ?? ""]?.item;
  return phase === "use_item" ? guide.items[item ?? ""] : undefined;
}

function nextTap({ view: { board, moves }, pilot }: Parts): string | undefined {
  if (!moves.length) return undefined;
  if (board.phase === "choose_leader") return "Choose a leader from those above.";
  if (board.phase === "teleport_altitude") return "Choose an altitude.";
  const places = pilot.targets.size ? "a lit hex or an altitude" : "an altitude";
  if (pilot.routes.length) return `Choose ${places} for ${named(pilot.dragon)}.`;
  if (pilot.targets.size) return "Choose a lit hex.";
  return moves.some(({ action }) => action === "cast") ? "You may choose a lit card." : undefined;
}

/** The state of the turn, shown while nothing is chosen. */
function Standing({ view, pilot }: Parts) {
  const { board, finished } = view;
  const rolled =
    (board.dice.length > 0 || board.points > 0) && board.phase !== "pick_die" && !finished;
  return (
    <>
      {rolled &&
        board.dice.map((face, index) => (
          <Die key={`${board.round} ${board.turn} ${index}`} face={face} />
        ))}
      <p>
        {board.turn && (
          <strong>
            <Crest colour={board.turn} /> {capital(board.turn)}
            {rolled && `: ${plural(board.points, "point")}`}
          </strong>
        )}
        <small>{nextTap({ view, pilot })}</small>
        <Powers powers={[powerInQuestion(view)]} />
      </p>
    </>
  );
}

function About({ view, pilot }: Parts) {
  const { board } = view;
  const { hex, spell, leader } = pilot.choice;
  if (spell) {
    const casts = castsOf(view.moves, spell);
    return (
      <p>
        <Powers powers={[board.guide.spells[spell]]} />
        {!casts.length && <small>It cannot be cast now.</small>}
        {casts.length > 0 && !pilot.offers.length && <small>Choose a lit hex.</small>}
      </p>
    );
  }
  if (leader) return <p>You would lead the {leader} horde, from the marked lair.</p>;
  if (!hex) return <Standing {...{ view, pilot }} />;
  return (
    <p>
      {describeHex(view, hex).join(" ") || "Open sky."}
      <Powers powers={dragonsAt(board, hex).flatMap((id) => powersOf(board, id))} />
    </p>
  );
}

/** A button for each dragon that can be attacked. It only chooses that dragon. */
function Prey({ view: { board }, pilot }: Parts) {
  return [...new Set(pilot.attacks.map(({ target }) => target))].map((id) => (
    <button
      key={id}
      type="button"
      class="button danger"
      onClick={() => pilot.point(board.dragons[id]?.hex ?? "")}
    >
      <Glyph name="sword" /> Aim at {named(id)}
    </button>
  ));
}

/** The moves that need nothing to be chosen first. */
function Plain({ view, pilot, ending }: Parts & { ending: boolean }) {
  const plain = ["roll", "pick_die", "use_item", "pass", "end_turn"];
  const moves = view.moves.filter((move) => plain.includes(move.action) && !destination(move));
  return moves.map((move) => {
    const label = ending ? "End now" : move.action === "roll" ? "Roll" : describeMove(move, view);
    const die = move.action === "pick_die" && <Die face={move.die} />;
    const alone = !pilot.offers.length && !pilot.attacks.length && moves.length === 1;
    const look = die ? "square playable" : alone ? "primary" : undefined;
    return (
      <Commit key={label} {...{ view, pilot, look, label }} steps={[move]}>
        {die || label}
      </Commit>
    );
  });
}

export function Orders({ view, pilot }: Parts) {
  const ending = useTurnEnd(view);
  const buttons = useRef<HTMLDivElement>(null);
  // "Aim at" gives way to the attacks that it offers, which then take over its focus.
  useEffect(() => {
    const lost = document.activeElement === document.body;
    if (lost && pilot.offers[0]?.steps.some(isAttack))
      buttons.current?.querySelector("button")?.focus();
  }, [pilot.choice.hex]);
  return (
    <section class={classes("dl-panel dl-orders", ending && "dl-ending")} aria-label="This turn">
      <div class="dl-about" aria-live={view.moves.length ? "polite" : "off"}>
        {ending ? (
          <p>Your turn is ending. After that there is no Undo.</p>
        ) : (
          <About {...{ view, pilot }} />
        )}
      </div>
      <div class="dl-buttons" ref={buttons}>
        {pilot.offers.map(({ steps, label, detail }) => (
          <Commit key={`${label} ${detail}`} {...{ view, pilot, steps }} look="primary dl-offer">
            {label} <small>{detail}</small>
          </Commit>
        ))}
        {!pilot.offers.length && !pilot.choice.spell && <Prey {...{ view, pilot }} />}
        {ending && (
          <button type="button" class="button" onClick={ending.wait}>
            Wait
          </button>
        )}
        <Plain {...{ view, pilot }} ending={!!ending} />
      </div>
      {ending && <span class="dl-fuse" style={{ animationDuration: `${ending.ms}ms` }} />}
    </section>
  );
}

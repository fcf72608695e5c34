/** The turn's dice and points, and the choices that are not made on the map. */

import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { capital, classes, plural, same } from "../../table/kit";
import { Crest, Die, Dragon, Figure, Glyph } from "./art";
import type { Pilot } from "./pilot";
import { alongside } from "./routes";
import type { Move, Props } from "./types";
import { actors, attackName, describeDragon, describeMove, named, numeral, signed } from "./words";

export interface Parts {
  view: Props;
  pilot: Pilot;
}

interface MoveButtonProps extends Parts {
  move?: Move;
  look?: string;
  label?: string;
  children?: ComponentChildren;
}

/** Plays a listed move, and is greyed out without one. */
export function MoveButton({ view, pilot, move, look, label, children }: MoveButtonProps) {
  return (
    <button
      type="button"
      class={classes("button", look, move && same(move, view.hint) && "hinted")}
      aria-label={label}
      aria-disabled={!move}
      onClick={() => move && pilot.go([move])}
    >
      {children ?? (move && describeMove(move, view))}
    </button>
  );
}

export function Turn({ view, pilot }: Parts) {
  const { board, moves } = view;
  const main = moves.find(({ action }) => ["roll", "end_turn", "pass"].includes(action));
  const picks = moves.filter((move) => move.action === "pick_die");
  const flute = moves.find((move) => move.action === "use_item" && !move.to);
  const rolled = board.dice.length > 0 && board.phase !== "pick_die" && !view.finished;
  return (
    <section class="dl-panel dl-turn" aria-label="This turn">
      <div class="grow">
        <b>
          <Crest colour={board.turn} /> {capital(board.turn)}
          {rolled && `: ${plural(board.points, "point")}`}
        </b>
        <small>
          Round {board.round} of {board.max_rounds}
        </small>
      </div>
      {picks.map((move) => (
        <MoveButton
          key={move.die}
          {...{ view, pilot, move }}
          look="square playable"
          label={describeMove(move, view)}
        >
          <Die face={move.die} />
        </MoveButton>
      ))}
      {!picks.length &&
        !main &&
        board.dice.map((face, index) => (
          <Die key={`${board.round} ${board.turn} ${index}`} face={face} />
        ))}
      {main && (
        <MoveButton {...{ view, pilot }} move={main} look="primary">
          {main.action === "roll" ? "Roll" : describeMove(main, view)}
        </MoveButton>
      )}
      {flute && <MoveButton {...{ view, pilot }} move={flute} look="primary dl-wide" />}
    </section>
  );
}

/** A button for each altitude. `ways` maps each reachable one to the moves that lead there. */
function Altitudes({
  view,
  pilot,
  now,
  ways,
}: Parts & { now?: number; ways: Map<number, Move[]> }) {
  const { map } = view.board;
  const marks = new Map([
    [map.gate_height, "gate"],
    [map.ceiling, "tower"],
  ]);
  if (map.citadel_track.length) marks.set(map.citadel_door, "citadel");
  return (
    <fieldset class="dl-stairs" aria-label="Altitude">
      {Array.from({ length: map.ceiling + 1 }, (_, level) => level).map((level) => {
        const [steps, mark] = [ways.get(level), marks.get(level)];
        const hinted = view.hint?.action === "appear" && view.hint.altitude === level;
        return (
          <button
            key={level}
            type="button"
            class={classes(hinted && "hinted")}
            style={{ "--level": String(level) }}
            aria-label={`Altitude ${level}`}
            aria-current={level === now}
            title={mark && `The ${mark}’s altitude`}
            disabled={!steps}
            onClick={() => steps && pilot.go(steps)}
          >
            {mark && <Glyph name={mark} />}
            <span>{level}</span>
          </button>
        );
      })}
    </fieldset>
  );
}

export function Arrival({ view, pilot }: Parts) {
  const moves = view.moves.filter((move) => move.action === "appear");
  if (!moves.length) return null;
  return (
    <section class="dl-panel" aria-label="Arrival">
      <Altitudes
        {...{ view, pilot }}
        ways={new Map(moves.map((move) => [move.altitude, [move]]))}
      />
    </section>
  );
}

function Attacks({ view, pilot }: Parts) {
  const { board } = view;
  const { inspected = "" } = pilot;
  const ref = useRef<HTMLDivElement>(null);
  const attacks = pilot.attacks.filter(({ dragon }) => dragon === pilot.dragon);
  const aimed = attacks.filter(({ target }) => target === inspected);
  const enemy = board.hordes[board.dragons[inspected]?.colour ?? ""]?.seat !== view.seat;
  const chase = enemy && !aimed.length ? alongside(board, pilot.routes, inspected) : undefined;
  useEffect(() => {
    if (aimed.length || chase) ref.current?.querySelector("button")?.focus();
  }, [inspected]);
  return (
    <div class="dl-options" ref={ref}>
      {chase && (
        <button type="button" class="button small" onClick={() => pilot.go(chase.steps)}>
          Fly alongside {named(inspected)}: {plural(chase.steps.length, "point")}
        </button>
      )}
      {(aimed.length ? aimed : attacks).map((move) => (
        <MoveButton
          key={`${move.target} ${move.aim}`}
          {...{ view, pilot, move }}
          look="small danger"
        >
          <Glyph name="sword" />
          <span class="grow">{attackName(move)}</span>{" "}
          <small>
            {signed(move.attack)} vs {signed(move.defence)}
          </small>
        </MoveButton>
      ))}
    </div>
  );
}

export function Flight({ view, pilot }: Parts) {
  const { board, moves } = view;
  const dragon = board.dragons[pilot.dragon ?? ""];
  if (board.phase !== "move" || !dragon) return null;
  const flock = Object.entries(board.dragons).filter(([, { colour }]) => colour === board.turn);
  const upright = pilot.routes.filter(({ steps }) => steps.every(({ action }) => action !== "fly"));
  const step = (action: string) =>
    moves.find((move) => move.action === action && actors([move])[0] === pilot.dragon);
  return (
    <section class="dl-panel dl-flight" aria-label="Your dragons">
      <div class="dl-flock">
        {flock.map(([id, { colour, altitude }]) => (
          <button
            key={id}
            type="button"
            class="button"
            aria-pressed={id === pilot.dragon}
            disabled={!pilot.able.includes(id)}
            onClick={() => pilot.select(id)}
          >
            <Figure>
              <Dragon {...{ colour, altitude }} />
            </Figure>
            <span class="sr-only">{describeDragon(board, id)}</span>
            <small aria-hidden="true">
              {numeral(id)}
              {id === board.lancer && <Glyph name="lance" />}
              {pilot.attacks.some((attack) => attack.dragon === id) && <Glyph name="sword" />}
            </small>
          </button>
        ))}
      </div>
      <Attacks {...{ view, pilot }} />
      {pilot.blocked && (
        <p class="note gold" role="status">
          The flight stopped here: its next step is not allowed now.
        </p>
      )}
      {board.points > 0 && (
        <>
          <Altitudes
            {...{ view, pilot }}
            now={dragon.altitude}
            ways={new Map(upright.map(({ altitude, steps }) => [altitude, steps]))}
          />
          <div class="dl-pair">
            <MoveButton {...{ view, pilot }} move={step("descend")} look="small">
              <Glyph name="down" /> Descend
            </MoveButton>
            <MoveButton {...{ view, pilot }} move={step("climb")} look="small">
              <Glyph name="up" /> Climb
            </MoveButton>
          </div>
        </>
      )}
    </section>
  );
}

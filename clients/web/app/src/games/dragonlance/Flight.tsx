/** Choosing a dragon and an altitude. */

import { classes } from "../../table/kit";
import { Dragon, Figure, Glyph } from "./art";
import { routeTo } from "./offers";
import type { Parts } from "./pilot";
import { describeDragon, numeral } from "./words";

interface StairsProps extends Parts {
  /** The altitudes that can be chosen. */
  levels: number[];
  now?: number;
  chosen?: number;
  hex?: string;
}

function Stairs({ view: { board, hint }, pilot, levels, now = 1, chosen, hex }: StairsProps) {
  const { map } = board;
  const marks = new Map([
    [map.gate_height, "gate"],
    [map.ceiling, "tower"],
  ]);
  if (map.citadel_track.length) marks.set(map.citadel_door, "citadel");
  const [low, high] = [Math.min(1, ...levels), Math.max(map.ceiling, now, ...levels)];
  return (
    <fieldset class="dl-stairs" aria-label="Altitude">
      {Array.from({ length: high - low + 1 }, (_, index) => low + index).map((level) => {
        const mark = marks.get(level);
        return (
          <button
            key={level}
            type="button"
            class={classes(hint && "altitude" in hint && hint.altitude === level && "hinted")}
            aria-label={`Altitude ${level}${mark ? `, for the ${mark}` : ""}`}
            aria-pressed={level === chosen}
            disabled={!levels.includes(level)}
            onClick={() => pilot.choose({ hex, altitude: level })}
          >
            {level}
            {mark && <Glyph name={mark} />}
          </button>
        );
      })}
    </fieldset>
  );
}

export function Arrival({ view, pilot }: Parts) {
  const levels = view.moves.flatMap((move) => (move.action === "appear" ? move.altitude : []));
  if (!levels.length) return null;
  return <Stairs {...{ view, pilot, levels }} chosen={pilot.choice.altitude} />;
}

function Flock({ view: { board }, pilot }: Parts) {
  const flock = Object.entries(board.dragons).filter(([, { colour }]) => colour === board.turn);
  return (
    <fieldset class="dl-flock" aria-label="Your dragons">
      {flock.map(([id, { colour, altitude }]) => (
        <button
          key={id}
          type="button"
          class="button"
          aria-pressed={id === pilot.dragon}
          disabled={!pilot.able.includes(id)}
          onClick={() => pilot.select(id)}
        >
          <span class="sr-only">{describeDragon(board, id)}</span>
          <Figure>
            <Dragon {...{ colour, altitude }} />
          </Figure>
          <small aria-hidden="true">
            {numeral(id)}
            {id === board.lancer && <Glyph name="lance" />}
            {pilot.attacks.some((attack) => attack.dragon === id) && <Glyph name="sword" />}
          </small>
        </button>
      ))}
    </fieldset>
  );
}

/** The altitudes are those that the dragon can reach in the chosen hex, or else in its own. */
export function Flight({ view, pilot }: Parts) {
  const { board } = view;
  const dragon = board.dragons[pilot.dragon ?? ""];
  if (board.phase !== "move" || !dragon) return null;
  const route = routeTo(board, pilot, pilot.choice);
  const hex = route?.hex ?? dragon.hex;
  const levels = pilot.routes.filter((one) => one.hex === hex).map(({ altitude }) => altitude);
  const { altitude: now } = dragon;
  return (
    <>
      <Flock {...{ view, pilot }} />
      {board.points > 0 && (
        <Stairs {...{ view, pilot, levels, hex, now }} chosen={route?.altitude ?? now} />
      )}
    </>
  );
}

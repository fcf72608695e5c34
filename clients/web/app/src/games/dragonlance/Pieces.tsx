/** The pieces on the map. Taps pass through them to the hexes beneath. */

import { Citadel, Dragon, Lance, Treasure, tint } from "./art";
import { at, bearing, centre, line, outline, placed } from "./hexes";
import type { Pilot } from "./pilot";
import { lastRound, trail } from "./recent";
import type { Event, View } from "./types";
import { colourOf, knownItem, numeral, spellName } from "./words";

const BURST = "M0-13 3-5l8-4-4 8 7 4-8 2 2 8-7-5-6 6v-8l-9-1 7-5-4-7 8 2z";
const SIGHTS = "M0-17a17 17 0 1 0 .1 0zM0-22v7M0 22v-7M-22 0h7M22 0h-7";

/** The short label that floats up from a dragon after an event. */
function callout(event: Event, view: View): [dragon: string | undefined, text: string] | undefined {
  switch (event.kind) {
    case "fell":
      return [event.dragon, `▼ ${event.levels}`];
    case "cast":
      return [event.dragon, spellName(view.board, event.spell)];
    case "lance_taken":
      return [event.dragon, "The lance!"];
    case "searched":
      return [event.dragon, event.outcome === "taken" ? "An item!" : "Nothing gained"];
  }
}

function Callouts({ view }: { view: View }) {
  return view.events.map((event, index) => {
    const [dragon = "", text] =
      event.kind === "crashed" ? ["", "Crashed!"] : (callout(event, view) ?? []);
    const hex = event.kind === "crashed" ? event.hex : view.board.dragons[dragon]?.hex;
    return (
      hex && (
        <g key={`${view.seq} ${index}`} transform={at(hex)}>
          <text class="dl-cry">{text}</text>
        </g>
      )
    );
  });
}

function Clash({ view: { board, events } }: { view: View }) {
  const fight = board.combat ?? events.find((event) => event.kind === "fought");
  const [from, to] = [fight?.attacker, fight?.defender].map(
    (side) => board.dragons[side?.dragon ?? ""],
  );
  if (!from || !to) return null;
  const [[x, y], [x2, y2]] = [centre(from.hex), centre(to.hex)];
  const middle = `translate(${(x + x2) / 2} ${(y + y2) / 2}) scale(.55)`;
  return <path class="dl-clash" d={BURST} transform={middle} />;
}

export function Pieces({ view, pilot }: { view: View; pilot: Pilot }) {
  const { board } = view;
  const recent = lastRound(view);
  const chosen = board.dragons[pilot.dragon ?? ""];
  const lancer = board.dragons[board.lancer ?? ""];
  const dragons = Object.entries(board.dragons).map(([id, dragon]) => ({
    ...dragon,
    id,
    path: trail(recent, id, dragon.hex),
  }));
  return (
    <g class="dl-pieces">
      {board.closed.map((hex) => (
        <path
          key={hex}
          class="dl-closed"
          d={`${outline("0,0", 0.85)}M-7-7 7 7M7-7-7 7`}
          transform={at(hex)}
        />
      ))}
      {recent.map(
        (event) =>
          event.kind === "crashed" && (
            <g key={event.dragon} class={tint(colourOf(event.dragon))} transform={at(event.hex)}>
              <path class="dl-wreck" d={BURST} />
            </g>
          ),
      )}
      {dragons.map(
        ({ id, colour, path }) =>
          path.length > 1 && (
            <path key={id} class={`dl-trail ${tint(colour)}`} d={line(path.map(centre))} />
          ),
      )}

      {chosen && (
        <path class="dl-piece dl-chosen" d={outline("0,0", 1.08)} style={placed(chosen.hex)} />
      )}
      {Object.entries(board.citadels).map(([id, citadel]) => (
        <g key={id} class="dl-piece" style={placed(citadel.hex)}>
          <Citadel />
          {citadel.stocked && (
            <g transform="translate(-10 9)">
              <Treasure item={knownItem(view, id)} />
            </g>
          )}
        </g>
      ))}
      {dragons.map(({ id, colour, hex, altitude, place, item, path }) => {
        const before = path.at(-2);
        const heading = before ? bearing(before, hex) : bearing(hex, board.map.tower);
        return (
          <g key={id} class="dl-piece" style={placed(hex)}>
            {id === board.lancer && <circle class="dl-halo" r="22" />}

            <g transform={place === "citadel" ? "translate(5 -4) scale(.75)" : undefined}>
              <Dragon {...{ colour, altitude, heading }} />
            </g>

            {item && (
              <g transform="translate(-12 -11)">
                <Treasure item={item} />
              </g>
            )}
            {pilot.attacks.some(({ target }) => target === id) && (
              <path class="dl-sights" d={SIGHTS} />
            )}
          </g>
        );
      })}
      {/* After all the dragons, so that no neighbour's wing covers a numeral. */}
      {dragons.map(({ id, hex }) => (
        <g key={`numeral ${id}`} class="dl-piece" style={placed(hex)}>
          <text class="dl-numeral" x="11" y="14">
            {numeral(id)}
          </text>
        </g>
      ))}
      <g class="dl-piece" style={placed(lancer?.hex ?? board.map.tower)}>
        <g transform={lancer ? "translate(13 -10) scale(.7)" : "translate(0 -17)"}>
          <circle class="dl-medal" r="10" />
          <Lance />
        </g>
      </g>
      <Clash view={view} />
      <Callouts view={view} />
    </g>
  );
}

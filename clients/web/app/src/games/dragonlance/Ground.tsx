/** The part of the map that never changes. */

import { classes } from "../../table/kit";
import { Emblem, Terrain, Tower, tint } from "./art";
import { at, centre, edge, line, outline } from "./hexes";
import type { HexMap } from "./types";

const area = (hexes: readonly string[]) => hexes.map((hex) => outline(hex)).join("");

/** Whether a hex has the second shade of grass. The pattern looks random but is fixed. */
function isLush([q = 0, r = 0]: number[]): boolean {
  return Math.sin(q * 12.9 + r * 78.2 + q * r) > 0.35;
}

function Gate({ colour, hexes }: { colour: string; hexes: string[] }) {
  const ends = edge(hexes);
  return (
    <g class={tint(colour)}>
      <path class="dl-gate" d={line(ends)} />
      {ends.map(([x, y]) => (
        <circle key={`${x} ${y}`} class="dl-emblem" cx={x} cy={y} r="3.8" />
      ))}
    </g>
  );
}

export function Ground({ map, playing }: { map: HexMap; playing: string[] }) {
  const hexes = Object.keys(map.hexes);
  // The hex outside a horde's gate also has the horde's colour.
  const homes = Object.entries(map.lairs).map(
    ([colour, lair]) => [colour, [...lair, ...(map.gates[colour]?.slice(1) ?? [])]] as const,
  );

  return (
    <g class="dl-ground">
      <path class="dl-rim" d={area(hexes)} />
      <path class="dl-grass" d={area(hexes)} />
      <path class="dl-lush" d={area(hexes.filter((hex) => isLush(map.hexes[hex] ?? [])))} />
      <path class="dl-paving" d={area([map.tower, ...map.courtyard])} />
      {map.citadel_track.length > 0 && (
        <path class="dl-track" d={`${line(map.citadel_track.map(centre))}Z`} />
      )}
      {Object.entries(map.terrain).map(([hex, kind]) => (
        <g key={hex} transform={at(hex)}>
          <path class={`dl-${kind}`} d={outline()} />
          <Terrain kind={kind} />
        </g>
      ))}
      {homes.map(([colour, lair]) => (
        <g key={colour} class={classes(tint(colour), !playing.includes(colour) && "dl-faint")}>
          <path class="dl-lair" d={area(lair)} />
          {lair.map((hex) => (
            <g key={hex} class="dl-faint" transform={`${at(hex)} scale(.7)`}>
              <Emblem colour={colour} />
            </g>
          ))}
        </g>
      ))}
      <path class="dl-grid" d={area(hexes)} />
    </g>
  );
}

/** Drawn above the lit hexes, so that a wall is never faded by them. */
export function Castle({ map }: { map: HexMap }) {
  const walls = map.walls.map((wall) => line(edge(wall))).join("");
  return (
    <g>
      <path class="dl-wall" d={walls} />
      <path class="dl-battlements" d={walls} />
      {Object.entries(map.gates).map(([colour, gate]) => (
        <Gate key={colour} colour={colour} hexes={gate} />
      ))}
      <g transform={at(map.tower)}>
        <Tower />
      </g>
    </g>
  );
}

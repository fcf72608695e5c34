import { useId } from "preact/hooks";
import type { MapSite } from "wyrmhall-client";
import { HEIGHT, isKnown, WIDTH } from "./geography";

const CLEARING = 235;
const CLOUD =
  "M-92 30a26 26 0 0 1 8-51 38 38 0 0 1 62-26 44 44 0 0 1 76 18 30 30 0 0 1 38 59q-92 14-184 0z";

/** A veil with a clearing around each known site, and a cloud on each of the others. */
export function Fog({ sites, unveiled }: { sites: MapSite[]; unveiled: string[] }) {
  const id = useId();
  if (sites.every(isKnown) && !unveiled.length) return null;
  const isLifting = (site: MapSite) => unveiled.includes(site.id);
  return (
    <>
      <radialGradient id={`${id}-clear`}>
        <stop offset="0.55" />
        <stop offset="1" stop-opacity="0" />
      </radialGradient>
      <mask id={id}>
        <rect width={WIDTH} height={HEIGHT} fill="#fff" />
        {sites.filter(isKnown).map((site) => (
          <circle
            key={site.id}
            class={isLifting(site) ? "fog-clearing" : undefined}
            cx={site.x}
            cy={site.y}
            r={CLEARING}
            fill={`url(#${id}-clear)`}
          />
        ))}
      </mask>
      <rect class="fog" width={WIDTH} height={HEIGHT} mask={`url(#${id})`} />
      {sites.map(
        (site, at) =>
          (!isKnown(site) || isLifting(site)) && (
            <g
              key={site.id}
              transform={`translate(${site.x} ${site.y - 12}) scale(${at % 2 ? -1 : 1} 1) scale(${0.85 + (at % 3) * 0.14})`}
            >
              <path class={isLifting(site) ? "cloud lifting" : "cloud"} d={CLOUD} />
            </g>
          ),
      )}
    </>
  );
}

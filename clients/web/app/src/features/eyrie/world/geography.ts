/** Where the sites are, and what joins them. */

import type { MapSite } from "wyrmhall-client";

export const WIDTH = 1000;
export const HEIGHT = 1400;

export const isKnown = (site: MapSite) => site.status !== "hidden";

export const neighbours = (sites: MapSite[], { paths }: MapSite) =>
  sites.filter(({ id }) => paths.includes(id));

interface Road {
  id: string;
  line: string;
  kind: "walked" | "open" | "fading";
}

/** Each path that has a known end, once. */
export function roadsOf(sites: MapSite[]): Road[] {
  return sites.flatMap((from) =>
    neighbours(sites, from)
      .filter((to) => from.id < to.id && (isKnown(from) || isKnown(to)))
      .map((to) => ({
        id: `${from.id} ${to.id}`,
        line: winding(from, to),
        kind: kindOf(from, to),
      })),
  );
}

function kindOf(...ends: MapSite[]): Road["kind"] {
  if (ends.every(({ status }) => status === "visited")) return "walked";
  return ends.every(isKnown) ? "open" : "fading";
}

/** A gentle S, so that the roads look walked and not ruled. */
function winding(from: MapSite, to: MapSite): string {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const bend = (from.x + to.y) % 20 ? 0.2 : -0.2;
  const point = (along: number, aside: number) =>
    `${from.x + dx * along - dy * aside} ${from.y + dy * along + dx * aside}`;
  return `M${point(0, 0)}C${point(0.35, bend)} ${point(0.65, -bend)} ${point(1, 0)}`;
}

/** The nearest site in a direction. One that is straight ahead counts as nearer. */
export function siteTowards(sites: MapSite[], from: MapSite, [dx, dy]: [number, number]) {
  const ahead = ({ x, y }: MapSite) => (x - from.x) * dx + (y - from.y) * dy;
  const aside = ({ x, y }: MapSite) => Math.abs((x - from.x) * dy - (y - from.y) * dx);
  const cost = (site: MapSite) => ahead(site) + 2 * aside(site);
  return sites.filter((site) => ahead(site) > 0).sort((a, b) => cost(a) - cost(b))[0];
}

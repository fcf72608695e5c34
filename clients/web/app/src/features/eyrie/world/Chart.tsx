import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Dragon, MapSite } from "wyrmhall-client";
import { DragonArt, WorldArt } from "../../../dragons";
import { classes } from "../../../ui/classes";
import { Icon } from "../../../ui/Icon";
import { list } from "../../../ui/words";
import { Fog } from "./Fog";
import { HEIGHT, isKnown, neighbours, roadsOf, siteTowards, WIDTH } from "./geography";
import "./chart.css";

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

interface Props {
  sites: MapSite[];
  unveiled: string[];
  /** The site of the last expedition. */
  last?: string;
  /** It waits at that site, or at the first. */
  dragon?: Dragon;
  choose(site: string): void;
}

const placed = ({ x, y }: MapSite) => ({
  left: `${(100 * x) / WIDTH}%`,
  top: `${(100 * y) / HEIGHT}%`,
});

/** The painting, under its roads, its fog and a button for each site that can be reached. */
export function Chart({ sites, unveiled, last, dragon, choose }: Props) {
  const frame = useRef<HTMLElement>(null);
  const [whole, setWhole] = useState(false);
  const known = sites.filter(isKnown);
  const here = known.find(({ id }) => id === last) ?? known[0];
  const glimpsed = sites.filter((site) => !isKnown(site) && neighbours(sites, site).some(isKnown));
  const pin = (id?: string) => frame.current?.querySelector<HTMLElement>(`[data-site="${id}"]`);

  // Seen from close by, the painting is larger than its frame.
  useLayoutEffect(() => {
    const [box, home] = [frame.current, pin(here?.id)];
    if (!box || !home) return;
    const left = home.offsetLeft + (home.offsetWidth - box.clientWidth) / 2;
    box.scrollTo(left, home.offsetTop - box.clientHeight * 0.6);
  }, [whole]);
  useLayoutEffect(() => pin(unveiled[0])?.focus({ preventScroll: true }), []);

  function walk(event: KeyboardEvent, from: MapSite) {
    const direction = ARROWS[event.key];
    if (!direction || event.altKey) return;
    event.preventDefault();
    pin(siteTowards(known, from, direction)?.id)?.focus();
  }

  return (
    <div class={classes("chart-case", whole && "whole")}>
      <section class="chart-frame" aria-label="Map" ref={frame}>
        <div class="chart">
          <WorldArt />
          <svg class="chart-layer" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} aria-hidden="true">
            <Fog sites={sites} unveiled={unveiled} />
            {roadsOf(sites).map(({ id, line, kind }) => (
              <g key={id} class={`road ${kind}`}>
                <path d={line} />
                <path d={line} />
              </g>
            ))}
          </svg>
          {glimpsed.map((site) => (
            <span key={site.id} class="site-unknown" style={placed(site)} aria-hidden="true">
              ?
            </span>
          ))}
          {dragon && here && (
            <span class="chart-dragon" style={placed(here)}>
              <DragonArt dragon={dragon} />
            </span>
          )}
          {known.map((site) => (
            <button
              key={site.id}
              type="button"
              class={classes("site", site.status, unveiled.includes(site.id) && "unveiled")}
              style={placed(site)}
              data-site={site.id}
              onClick={() => choose(site.id)}
              onKeyDown={(event) => walk(event, site)}
            >
              <span class={classes("site-pin", site.shared && "shared")}>
                <Icon
                  name={site.status === "visited" ? "check" : site.shared ? "banner" : "flag"}
                />
                {site.rumour && site.status === "visited" && (
                  <span class="site-rumour" aria-hidden="true">
                    !
                  </span>
                )}
              </span>
              <span class="site-name">{site.name}</span>
              <span class="sr-only">{describe(site, neighbours(sites, site))}</span>
            </button>
          ))}
        </div>
      </section>
      <button type="button" class="button small chart-zoom" onClick={() => setWhole(!whole)}>
        <Icon name={whole ? "plus" : "minus"} /> {whole ? "Closer" : "Whole valley"}
      </button>
    </div>
  );
}

function describe({ status, shared, rumour }: MapSite, near: MapSite[]): string {
  const ways = [...new Set(near.map((each) => each.name ?? "somewhere in the fog"))];
  const state =
    status === "visited" ? "Visited" : shared ? "Found by your clan" : "Not yet visited";
  return `${state}${rumour ? ", with a rumour" : ""}. Paths lead to ${list(ways)}.`;
}

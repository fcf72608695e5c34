/** Tells the parent how tall the frame should be. */

import { tell } from "./parent";

/** From this width the panels are beside the table, as in `frame.css`. */
const WIDE = 960;
const LEAST_HEIGHT = 240;

/**
 * It never depends on the frame's own height, so a parent that obeys it starts no loop. A table
 * fills any height, and so asks for one that suits its width. Any other page asks for its content's.
 */
function wantedHeight(page: HTMLElement): number {
  if (page.querySelector(".frame")) return innerWidth >= WIDE ? 640 : 720;
  return Math.max(LEAST_HEIGHT, Math.ceil(page.getBoundingClientRect().height));
}

export function reportSize(page: HTMLElement): void {
  let told: number | undefined;
  function report() {
    const height = wantedHeight(page);
    // A page that is loading keeps its place in the parent's layout.
    if (height === told || page.querySelector(":scope > .loading")) return;
    told = height;
    tell({ type: "size", height });
  }
  new ResizeObserver(report).observe(page);
  new MutationObserver(report).observe(page, { childList: true });
}

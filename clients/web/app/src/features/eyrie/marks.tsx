/** Small pictures that several of the Eyrie's pages use. */

import type { DragonElement } from "wyrmhall-client";
import { DragonArt, type DragonLooks, ElementMark } from "../../dragons";
import "./scenery.css";

/** A bar that is filled to `value` out of `of`. The text beside it says the same. */
export function Meter({ value, of }: { value: number; of: number }) {
  return (
    <span class="meter" aria-hidden="true">
      <span style={{ width: `${Math.min(100, (100 * value) / of)}%` }} />
    </span>
  );
}

export function Element({ element }: { element: DragonElement }) {
  return (
    <span class="element">
      <ElementMark element={element} />
    </span>
  );
}

export function Portrait({ dragon }: { dragon: DragonLooks }) {
  return (
    <span class="portrait">
      <DragonArt dragon={dragon} />
    </span>
  );
}

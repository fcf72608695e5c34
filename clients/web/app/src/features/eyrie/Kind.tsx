import type { DragonPortrait } from "wyrmhall-client";
import { capital } from "../../ui/words";
import { Element } from "./marks";
import { kindOf } from "./words";

/** A dragon's species and age, with its element and whether it is rare. */
export function Kind({ dragon }: { dragon: DragonPortrait }) {
  return (
    <>
      {kindOf(dragon)}{" "}
      <span class="badge">
        <Element element={dragon.element} /> {capital(dragon.element)}
      </span>{" "}
      {dragon.rare && <span class="badge gold">Rare</span>}
    </>
  );
}

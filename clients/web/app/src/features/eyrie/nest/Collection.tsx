import type { Eyrie } from "wyrmhall-client";
import { DragonArt } from "../../../dragons";
import { classes } from "../../../ui/classes";
import { Section } from "../../../ui/Section";

/** Every species: in colour once it has been hatched, and until then as a shadow. */
export function Collection({ eyrie }: { eyrie: Eyrie }) {
  const all = eyrie.eggs.flatMap(({ egg, odds }) =>
    egg === "rare" ? [] : odds.map((each) => ({ ...each, element: egg })),
  );
  const found = all.filter(({ known }) => known).length;
  return (
    <Section title={`Species: ${found} of ${all.length}`}>
      <ul class="collection">
        {all.map(({ species, element, name, known }) => {
          const own = eyrie.dragons.find((dragon) => dragon.species === species);
          return (
            <li key={species} class={classes(!known && "unknown")}>
              <DragonArt dragon={own ?? { species, element, age: "adult", looks: 0 }} />
              {name}
              {!known && <span class="sr-only">, not yet hatched</span>}
            </li>
          );
        })}
      </ul>
    </Section>
  );
}

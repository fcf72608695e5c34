import type { ComponentChildren } from "preact";
import type { DragonAge, Table } from "wyrmhall-client";
import { type DragonLooks, elementOf } from "../../../dragons";
import { useLoaded } from "../../../ui/useLoaded";
import { capital, list } from "../../../ui/words";
import { Portrait } from "../marks";
import { useEyrie } from "../state";
import { nameOf, teamOf } from "../words";
import "./parts.css";

interface TeamProps {
  dragons: (DragonLooks & { name: string })[];
  artifact?: string;
  children: ComponentChildren;
}

function Team({ dragons, artifact, children }: TeamProps) {
  const carried = useEyrie().value?.artifacts.find(({ id }) => id === artifact);
  return (
    <section class="bringing" aria-label="You bring">
      {dragons.length > 0 && (
        <ul aria-hidden="true">
          {dragons.map((dragon, place) => (
            <li key={place}>
              <Portrait dragon={dragon} />
            </li>
          ))}
        </ul>
      )}
      <p class="help">
        {dragons.length
          ? `You bring ${list(dragons.map(nameOf))}.`
          : "The arena lends you dragons."}{" "}
        {carried && `Your artifact is the ${carried.name}. `}
        {children}
      </p>
    </section>
  );
}

/** The team that the user would bring to a new table. */
export function Bringing() {
  const { value: eyrie } = useEyrie();
  if (!eyrie) return null;
  return (
    <Team dragons={teamOf(eyrie)} artifact={eyrie.artifact}>
      {eyrie.dragons.length ? (
        <a href="/eyrie/team">Change your team</a>
      ) : (
        <a href="/eyrie">Hatch your own</a>
      )}
    </Team>
  );
}

/** The arena's loadout, as docs/games/dragon-arena.md describes it. */
interface Loadout {
  dragons?: { species: string; name?: string; looks?: number; age?: DragonAge }[];
  artifact?: string;
  borrowed?: boolean;
}

/** The team that was fixed when the user took their seat, whatever they have changed since. */
export function Brought({ table, seat }: { table: Table; seat: number }) {
  const read = async (): Promise<Loadout> => (await table.loadout()) ?? {};
  const { value: loadout } = useLoaded(`${table.id} ${seat}`, read);
  if (!loadout) return null;
  const { format, strength } = table.state.public.options;
  const dragons = (loadout.dragons ?? [])
    .slice(0, format === "duel" ? 1 : undefined)
    .map(({ species, name = capital(species), looks = 0, age = "adult" }) => {
      return { species, name, looks, age, element: elementOf(species) };
    });
  const barred = loadout.borrowed && strength === "true";
  return (
    <Team dragons={dragons} artifact={barred ? undefined : loadout.artifact}>
      This was fixed when you sat down.
    </Team>
  );
}

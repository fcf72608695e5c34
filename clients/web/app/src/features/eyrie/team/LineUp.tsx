import type { Dragon, Eyrie } from "wyrmhall-client";
import { DragonArt } from "../../../dragons";
import { Icon } from "../../../ui/Icon";
import { Section } from "../../../ui/Section";
import { Element, Portrait } from "../marks";
import { Perch, Sky } from "../Scenery";
import { nameOf, pageOf, teamOf } from "../words";

const PLACES = [0, 1, 2, 3, 4];

interface Props {
  eyrie: Eyrie;
  ids: string[];
  onChange(ids: string[]): void;
}

function Row({ dragon, ids, onChange }: Omit<Props, "eyrie"> & { dragon: Dragon }) {
  const place = ids.indexOf(dragon.id);
  const others = ids.filter((id) => id !== dragon.id);
  const { health, claw, breath } = dragon.level_strength;
  const blocked = place < 0 && ids.length >= PLACES.length;
  return (
    <li>
      <Portrait dragon={dragon} />
      <span>
        <Element element={dragon.element} />{" "}
        <a href={pageOf(dragon)}>
          <bdi>{dragon.name}</bdi>
        </a>
      </span>
      {place > 0 && (
        <button
          type="button"
          class="button small"
          aria-label={`Lead with ${nameOf(dragon)}`}
          onClick={() => onChange([dragon.id, ...others])}
        >
          Lead
        </button>
      )}
      <button
        type="button"
        class="button small square"
        aria-pressed={place >= 0}
        aria-disabled={blocked}
        onClick={() => blocked || onChange(place < 0 ? [...ids, dragon.id] : others)}
      >
        <Icon name={place < 0 ? "plus" : "check"} label={`Bring ${nameOf(dragon)}`} />
      </button>
      <p class="help">
        {health} health, {claw} claw, {breath} breath. {dragon.trait}
      </p>
    </li>
  );
}

/** The five places of the team, and under them every dragon that could fill one. */
export function LineUp({ eyrie, ids: drafted, onChange }: Props) {
  const team = teamOf(eyrie, drafted);
  const ids = team.map(({ id }) => id);
  return (
    <Section title="Your team">
      <Sky>
        <ol class="line-up" aria-label="Line-up">
          {PLACES.map((place) => {
            const dragon = team[place];
            return (
              <li key={dragon?.id ?? place}>
                <Perch>{dragon && <DragonArt dragon={dragon} />}</Perch>
                <span class="badge">{dragon ? <bdi>{dragon.name}</bdi> : "Lent"}</span>
              </li>
            );
          })}
        </ol>
      </Sky>
      <p class="help">
        You show five dragons and pick three of them in secret. The arena lends you any that are
        missing. The one that leads fights any duel alone.
        {team.length === PLACES.length &&
          eyrie.dragons.length > team.length &&
          " Take one out to bring another."}
      </p>
      {eyrie.dragons.length ? (
        <ul class="roster" aria-label="Your dragons">
          {eyrie.dragons.map((dragon) => (
            <Row key={dragon.id} dragon={dragon} ids={ids} onChange={onChange} />
          ))}
        </ul>
      ) : (
        <a class="button" href="/eyrie">
          Hatch a dragon of your own
        </a>
      )}
    </Section>
  );
}

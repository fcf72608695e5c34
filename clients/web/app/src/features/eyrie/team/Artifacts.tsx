import type { ArtifactCard } from "wyrmhall-client";
import { ArtifactArt } from "../../../dragons";
import { Section } from "../../../ui/Section";

interface Props {
  artifacts: ArtifactCard[];
  chosen: string | undefined;
  onChange(artifact: string | undefined): void;
}

export function Artifacts({ artifacts, chosen, onChange }: Props) {
  const owned = artifacts.filter(({ found }) => found).length;
  return (
    <Section title="Artifact">
      <p class="help">
        Each gives something, at a price. You have found {owned} of {artifacts.length}. The others
        can be borrowed, but only for level battles.
      </p>
      <div class="artifacts" role="radiogroup" aria-label="Artifact">
        {artifacts.map(({ id, name, gain, price, found }) => (
          <label class="choice" key={id}>
            <input
              type="radio"
              name="artifact"
              checked={id === chosen}
              onChange={() => onChange(id)}
            />
            <ArtifactArt id={id} />
            <span>
              {name}{" "}
              {(found || id === chosen) && (
                <span class={found ? "badge gold" : "badge"}>{found ? "Found" : "Borrowed"}</span>
              )}{" "}
              <small>{gain}</small> <small class="muted">{price}</small>
            </span>
          </label>
        ))}
        <label class="choice any">
          <input
            type="radio"
            name="artifact"
            checked={!chosen}
            onChange={() => onChange(undefined)}
          />
          <span>Let the arena lend me one</span>
        </label>
      </div>
    </Section>
  );
}

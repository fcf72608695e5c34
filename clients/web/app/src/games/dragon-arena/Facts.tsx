/** All that the board says of a dragon or an artifact. */

import { ArtifactArt, DragonArt } from "../../dragons";
import { capital } from "../../table/kit";
import { Element, Embers, Strengths } from "./marks";
import { type Dragon, sideOf, type View } from "./model";
import { artifactWords } from "./words";

export function DragonFacts({ dragon, standing }: { dragon: Dragon; standing?: string }) {
  const kind = [
    dragon.rare && "rare",
    dragon.age !== "adult" && dragon.age,
    dragon.name !== dragon.species_name && dragon.species_name,
    dragon.lent && "on loan",
    `beats ${dragon.beats}`,
  ];
  return (
    <div class="da-facts">
      <span class={`da-portrait da-of-${dragon.element}`}>
        <DragonArt dragon={dragon} pose={dragon.status === "out" ? "out" : "rest"} />
      </span>
      <div>
        <p class="da-heading">
          <Element of={dragon.element} />
          <bdi>{dragon.name}</bdi>
          <span class="muted">{capital(kind.filter(Boolean).join(", "))}</span>
        </p>
        <p class="da-heading">
          <Strengths dragon={dragon} health />
          <Embers dragon={dragon} />
          {standing && <span class="badge">{standing}</span>}
        </p>
        <p>
          <b>{dragon.trait.name}.</b> {dragon.trait.text}
        </p>
      </div>
    </div>
  );
}

export function ArtifactFacts({ view, seat }: { view: View; seat: number }) {
  const { artifact } = sideOf(view, seat);
  if (!artifact) return null;
  return (
    <div class="da-facts da-artifact">
      <span class="da-portrait">
        <ArtifactArt id={artifact.id} />
      </span>
      <p>
        <b>{artifact.name}.</b> {artifactWords(artifact, view.seats[seat]?.you)}
      </p>
    </div>
  );
}

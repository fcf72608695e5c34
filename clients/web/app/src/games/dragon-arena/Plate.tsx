/** What is known of a side during the fight: its fighter's state, and its bench. */

import { useState } from "preact/hooks";
import { ArtifactArt, DragonArt } from "../../dragons";
import { classes, Dialog, SeatMark, who, whose } from "../../table/kit";
import { ArtifactFacts, DragonFacts } from "./Facts";
import { Element, Embers, HealthBar, Strengths } from "./marks";
import { type Dragon, fighterOf, hasEdge, isDoubtful, sideOf, teamOf, type View } from "./model";
import { artifactWords } from "./words";

interface Props {
  view: View;
  seat: number;
}

export function Plate({ view, seat }: Props) {
  const dragon = fighterOf(view, seat);
  if (!dragon) return null;
  return (
    <section class="da-plate" aria-label={`${whose(view, seat)} fighter`}>
      <h2>
        <Element of={dragon.element} />
        <bdi>{dragon.name}</bdi>
        <span class="da-health">
          <span class="sr-only">Health </span>
          {Math.max(0, dragon.health)}
          <small>/{dragon.max_health}</small>
        </span>
      </h2>
      <HealthBar key={dragon.number} dragon={dragon} />
      <p>
        <Embers dragon={dragon} />
        <Strengths dragon={dragon} />
      </p>
    </section>
  );
}

function standingOf(view: View, seat: number, dragon: Dragon): string {
  if (isDoubtful(view, seat, dragon)) return "May have been picked";
  if (dragon.status === "out") return "Out";
  return dragon.status === "fighting" ? "Fighting" : "Waiting";
}

/** The rest of a team and its artifact, as one button that opens their details. */
export function Bench({ view, seat }: Props) {
  const [open, setOpen] = useState(false);
  const { artifact, fighter, left } = sideOf(view, seat);
  const team = teamOf(view, seat);
  const title = `${whose(view, seat)} team`;
  return (
    <>
      <button
        type="button"
        class="da-bench"
        aria-label={`${title}: ${left} left`}
        onClick={() => setOpen(true)}
      >
        {artifact && (
          <span class="da-medal da-relic" title={artifact.name}>
            <ArtifactArt id={artifact.id} />
          </span>
        )}
        {team
          .filter(({ number }) => number !== fighter)
          .map((dragon) => (
            <span
              key={dragon.number}
              class={classes(
                `da-medal da-of-${dragon.element}`,
                dragon.status === "out" && "da-out",
                isDoubtful(view, seat, dragon) && "da-doubtful",
              )}
              title={`${dragon.name}: ${standingOf(view, seat, dragon)}`}
            >
              <DragonArt dragon={dragon} />
              <Element of={dragon.element} />
              {dragon.status === "resting" && <HealthBar dragon={dragon} />}
            </span>
          ))}
      </button>
      {open && (
        <Dialog title={title} onClose={() => setOpen(false)}>
          {team.map((dragon) => (
            <DragonFacts
              key={dragon.number}
              dragon={dragon}
              standing={standingOf(view, seat, dragon)}
            />
          ))}
          <ArtifactFacts view={view} seat={seat} />
        </Dialog>
      )}
    </>
  );
}

/** Whose side it is, and what sets its fighter apart. */
export function Notes({ view, seat }: Props) {
  const dragon = fighterOf(view, seat);
  const { artifact, left } = sideOf(view, seat);
  return (
    <div class="da-notes">
      <p class="da-master">
        <SeatMark seat={seat} />
        <bdi>{who(view, seat)}</bdi>
        {view.board.team_size > 1 && <span class="muted">{left} left</span>}
        {hasEdge(view, seat) && <span class="da-edge da-roomy">beats {dragon?.beats}</span>}
      </p>
      <p>
        <b>{dragon?.trait.name}.</b> {dragon?.trait.text}
      </p>
      {artifact && (
        <p class="da-roomy">
          <b>{artifact.name}.</b> {artifactWords(artifact, view.seats[seat]?.you)}
        </p>
      )}
    </div>
  );
}

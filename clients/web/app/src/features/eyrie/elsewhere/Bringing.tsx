import { useState } from "preact/hooks";
import type { Eyrie } from "wyrmhall-client";
import { list } from "../../../ui/words";
import { Portrait } from "../marks";
import { useEyrie } from "../state";
import { nameOf, teamOf } from "../words";
import "./parts.css";

interface Props {
  /** The options of the table at which the user has a seat. */
  seatedWith?: Record<string, unknown>;
}

function Team({ eyrie: now, seatedWith }: Props & { eyrie: Eyrie }) {
  // A seat keeps the team that its player had on sitting down.
  const [first] = useState(now);
  const eyrie = seatedWith ? first : now;
  const team = teamOf(eyrie).slice(0, seatedWith?.format === "duel" ? 1 : undefined);
  const artifact = eyrie.artifacts.find(({ id }) => id === eyrie.artifact);
  const carried = artifact && (artifact.found || seatedWith?.strength !== "true");
  return (
    <section class="bringing" aria-label="You bring">
      {team.length > 0 && (
        <ul aria-hidden="true">
          {team.map((dragon) => (
            <li key={dragon.id}>
              <Portrait dragon={dragon} />
            </li>
          ))}
        </ul>
      )}
      <p class="help">
        {team.length ? `You bring ${list(team.map(nameOf))}.` : "The arena lends you dragons."}{" "}
        {carried && `Your artifact is the ${artifact.name}. `}
        {seatedWith ? (
          "A team is fixed as you sit down."
        ) : eyrie.dragons.length ? (
          <a href="/eyrie/team">Change your team</a>
        ) : (
          <a href="/eyrie">Hatch your own</a>
        )}
      </p>
    </section>
  );
}

/** The dragons that the user brings to the arena. */
export function Bringing(props: Props) {
  const { value: eyrie } = useEyrie();
  return eyrie ? <Team eyrie={eyrie} {...props} /> : null;
}

import type { ArenaRank, Eyrie, MasterCard } from "wyrmhall-client";
import { me } from "../../../session/client";
import { ARENA } from "../../../session/eyrie";
import { Pending } from "../../../ui/Pending";
import { Section } from "../../../ui/Section";
import { useLoaded } from "../../../ui/useLoaded";
import { EyrieFrame } from "../EyrieFrame";
import { Portrait } from "../marks";
import { eyrieApi } from "../state";
import { OwnMastery } from "./OwnMastery";
import "./ranks.css";

/** A hundred drawings would make the page slow on a phone. */
const PORTRAITS = 10;

function ArenaRanks({ ranks }: { ranks: ArenaRank[] }) {
  const user = me.value?.id ?? "";
  const own = useLoaded(user, () => eyrieApi.master(user)).value?.rank;
  return (
    <>
      <ol class="arena-ranks">
        {ranks.toReversed().map(({ name, rating }, place) => (
          <li key={name} aria-current={name === own}>
            <strong class="grow">{name}</strong>
            {name === own && <span class="badge gold">You</span>}
            <span class="muted">
              {place < ranks.length - 1 ? `from ${rating}` : `below ${ranks[1]?.rating}`}
            </span>
          </li>
        ))}
      </ol>
      <p class="help">
        Your rank follows your <a href={`/leaderboards/${ARENA}`}>rating in the arena</a>. Rated
        battles are level, and are for registered players.
      </p>
    </>
  );
}

function Masters({ masters }: { masters: MasterCard[] }) {
  if (!masters.length) return <p class="empty">Nobody is listed yet.</p>;
  return (
    <table class="grid-table masters">
      <thead>
        <tr>
          <th>Place</th>
          <th>Master</th>
          <th class="number">Mastery</th>
        </tr>
      </thead>
      <tbody>
        {masters.map(({ user, mastery, title, rank, favourite }, place) => (
          <tr key={user.id} aria-current={user.id === me.value?.id}>
            <td>{place + 1}</td>
            <th scope="row">
              <span class="row">
                {favourite && place < PORTRAITS && <Portrait dragon={favourite} />}
                <span class="grow">
                  <a href={`/u/${user.id}`}>
                    <bdi>{user.name}</bdi>
                  </a>{" "}
                  <span class="help">{rank ? `${title} · ${rank}` : title}</span>
                </span>
              </span>
            </th>
            <td class="number">{mastery}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Ranks({ eyrie }: { eyrie: Eyrie }) {
  const { value, error } = useLoaded("masters", () => eyrieApi.masters());
  return (
    <>
      <div class="columns">
        <OwnMastery mastery={eyrie.mastery} />
        <Section title="Ranks of the arena">
          {value ? <ArenaRanks ranks={value.ranks} /> : <Pending error={error} />}
        </Section>
      </div>
      <Section title="The greatest masters">
        {value ? <Masters masters={value.masters} /> : <Pending error={error} />}
        {!me.value?.registered && <p class="help">Register to be listed. You keep everything.</p>}
      </Section>
    </>
  );
}

export default function RanksPage() {
  return (
    <EyrieFrame tab="ranks" title="Ranks">
      {(eyrie) => <Ranks eyrie={eyrie} />}
    </EyrieFrame>
  );
}

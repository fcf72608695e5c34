import { useState } from "preact/hooks";
import type { Season } from "wyrmhall-client";
import { me } from "../../session/client";
import { tournamentApi } from "../../session/useTournament";
import { classes } from "../../ui/classes";
import { Select } from "../../ui/forms";
import { Pending } from "../../ui/Pending";
import { Section } from "../../ui/Section";
import { useRefreshed } from "../../ui/useRefreshed";
import { plural } from "../../ui/words";
import { MoreButton } from "./MoreButton";
import "./standings.css";

const SHOWN_FIRST = 10;
const QUARTERS = ["January to March", "April to June", "July to September", "October to December"];

function seasonName(season: string): string {
  const [year, quarter] = season.split("-");
  return `${QUARTERS[Number(quarter) - 1]} ${year}`;
}

function Lines({ table }: Season) {
  const [all, showAll] = useState(false);
  const shown = table.filter(({ user }, at) => all || at < SHOWN_FIRST || user.id === me.value?.id);
  return (
    <>
      <table class="grid-table standings">
        <thead>
          <tr>
            <th>#</th>
            <th>Member</th>
            <th class="number">Events</th>
            <th class="number lesser">Won</th>
            <th class="number">Points</th>
          </tr>
        </thead>
        <tbody>
          {shown.map(({ rank, user, events, wins, points }) => (
            <tr key={user.id} class={classes(user.id === me.value?.id && "own")}>
              <td>{rank}</td>
              <th scope="row">
                <a href={`/u/${user.id}`}>
                  <bdi>{user.name}</bdi>
                </a>
              </th>
              <td class="number">{events}</td>
              <td class="number lesser">{wins}</td>
              <td class="number">
                <b>{points}</b>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <MoreButton more={shown.length < table.length ? () => showAll(true) : undefined}>
        Show everyone
      </MoreButton>
    </>
  );
}

/** A clan's table for a quarter of a year, made from its events. */
export function SeasonTable({ clan }: { clan: string }) {
  const [chosen, choose] = useState<string>();
  const { value, error } = useRefreshed(clan, chosen ?? "", () =>
    tournamentApi.season(clan, chosen),
  );
  return (
    <Section title="Season">
      {!value && <Pending error={error} />}
      {value && value.seasons.length > 1 && (
        <Select
          label="Which season"
          value={chosen ?? value.season}
          options={value.seasons.map((each) => [each, seasonName(each)])}
          onChange={choose}
        />
      )}
      {value && (
        <p class="muted">
          {seasonName(value.season)}:{" "}
          {value.events ? plural(value.events, "event") : "no event has finished"}.
        </p>
      )}
      {!!value?.table.length && <Lines {...value} />}
      <p class="help">
        An event’s first seven places earn 10, 8, 6, 5, 4, 3 and 2 points, and any other place 1.
      </p>
    </Section>
  );
}

import { useState } from "preact/hooks";
import type { Trophies } from "wyrmhall-client";
import { gameName } from "../../catalog/games";
import { tournamentApi } from "../../session/useTournament";
import { RequestButton } from "../../ui/RequestButton";
import { Section } from "../../ui/Section";
import { useLoaded } from "../../ui/useLoaded";
import { plural } from "../../ui/words";
import { Cup } from "./Cup";
import { pageOf } from "./entries";
import { dayWords } from "./words";
import "./trophies.css";

const PAGE = 12;

/** A user's places among the first three. With none it is not shown. */
export function TrophyShelf({ user }: { user: string }) {
  const read = (after?: string) => tournamentApi.trophies(user, { limit: PAGE, after });
  const first = useLoaded(user, read).value;
  const [longer, setLonger] = useState<Trophies>();
  const { trophies = [], next } = longer ?? first ?? {};
  if (!trophies.length) return null;
  async function more() {
    const page = await read(next);
    setLonger({ ...page, trophies: [...trophies, ...page.trophies] });
  }
  return (
    <Section title="Trophies">
      <ul class="trophies">
        {trophies.map(({ tournament: event, place }) => (
          <li key={event.id}>
            <a href={pageOf(event.id)}>
              <Cup place={place} size={64} />
              <b>
                <bdi>{event.name}</bdi>
              </b>
              <small class="muted">
                {gameName(event.game)} · {plural(event.players, "player")}
              </small>
              <small class="muted">{dayWords(event.ended_at ?? event.created_at)}</small>
            </a>
          </li>
        ))}
      </ul>
      {next && (
        <RequestButton class="small" action={more}>
          Show older trophies
        </RequestButton>
      )}
    </Section>
  );
}

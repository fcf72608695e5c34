import type { Tournament } from "wyrmhall-client";
import { gameById, gameName } from "../../catalog/games";
import { optionWords } from "../../catalog/setup";
import { hallAddress } from "../../session/client";
import { tournamentApi } from "../../session/useTournament";
import { Copyable } from "../../ui/Copyable";
import { Section } from "../../ui/Section";
import { Download } from "./Download";
import { pageOf } from "./entries";
import { termsOf } from "./terms";

export function Terms({ tournament }: { tournament: Tournament }) {
  const { game, description, terms } = tournament;
  const options = optionWords(gameById(game), terms.options);
  return (
    <Section title="How it is played">
      {description && (
        <p class="event-description" dir="auto">
          {description}
        </p>
      )}
      <dl class="event-terms">
        <dt>Game</dt>
        <dd>
          <a href={`/games/${game}`}>{gameName(game)}</a>
          {options.map((words) => ` · ${words}`)}
        </dd>
        {termsOf(tournament).map(([heading, text]) => [
          <dt key={heading}>{heading}</dt>,
          <dd key={text}>{text}</dd>,
        ])}
      </dl>
    </Section>
  );
}

export function Sharing({ tournament }: { tournament: Tournament }) {
  const { id, round, starts_at: startsAt, ended_at: endedAt } = tournament;
  const named = (part: string) => `wyrmhall-${id}-${part}`;
  return (
    <Section title="Share and download">
      <Copyable
        label="This tournament’s link"
        text={hallAddress().replace(/\/$/, "") + pageOf(id)}
      />
      <div class="row">
        {startsAt !== undefined && !endedAt && (
          <Download file={tournamentApi.date(id)} name={named("event.ics")}>
            Add to calendar
          </Download>
        )}
        <Download file={tournamentApi.standingsCsv(id)} name={named("standings.csv")}>
          Standings (CSV)
        </Download>
        {round > 0 && (
          <>
            <Download file={tournamentApi.gamesCsv(id)} name={named("games.csv")}>
              Games (CSV)
            </Download>
            <Download file={tournamentApi.replays(id)} name={named("replays.zip")}>
              Replays (ZIP)
            </Download>
          </>
        )}
      </div>
      <p class="help">
        To show its boards on a stream, use <a href={`/desk?tournament=${id}`}>the caster’s desk</a>
        .
      </p>
    </Section>
  );
}

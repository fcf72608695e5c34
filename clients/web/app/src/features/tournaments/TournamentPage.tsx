import { useState } from "preact/hooks";
import type { Tournament } from "wyrmhall-client";
import { useTournament } from "../../session/useTournament";
import { coverOf } from "../../ui/covers";
import { Emblem } from "../../ui/Emblem";
import { ErrorPage } from "../../ui/ErrorPage";
import { Pending } from "../../ui/Pending";
import { useTitle } from "../../ui/useTitle";
import { plural } from "../../ui/words";
import { OrganiserTools } from "../organising";
import { Sharing, Terms } from "./About";
import { Bracket } from "./Bracket";
import { ClanStandings } from "./ClanStandings";
import { CrossTable } from "./CrossTable";
import { EntrantDialog } from "./EntrantDialog";
import { kindOf, StatusBadge } from "./EventList";
import { Games } from "./Games";
import { Announcement, Notes } from "./Notes";
import { OwnPanel } from "./OwnPanel";
import { Podium } from "./Podium";
import { Standings } from "./Standings";
import { TopBoard } from "./TopBoard";
import { whenWords, zoneName } from "./words";
import "./tournament.css";

function Heading({ tournament }: { tournament: Tournament }) {
  const { name, game, players, starts_at: startsAt, weekly, organiser, clan } = tournament;
  useTitle(name);
  return (
    <header class="event-heading">
      <img src={coverOf(game)} alt="" />
      <div class="grow">
        <h1>
          <bdi>{name}</bdi> <StatusBadge event={tournament} />
        </h1>
        <p>
          {kindOf(tournament)} · {plural(players, "player")}
          {weekly && " · Weekly"}
        </p>
        <p class="muted small">
          {startsAt !== undefined && `${whenWords(startsAt)} (${zoneName()}). `}
          {(organiser || clan) && "Held by "}
          {organiser && (
            <a href={`/u/${organiser.id}`}>
              <bdi>{organiser.name}</bdi>
            </a>
          )}
          {organiser && clan && " for "}
          {clan && (
            <a href={`/clans/${clan.id}`}>
              <Emblem clan={clan} size={16} /> <bdi>{clan.name}</bdi>
            </a>
          )}
        </p>
      </div>
    </header>
  );
}

export default function TournamentPage({ id }: { id: string }) {
  const { tournament, part, error } = useTournament(id);
  const [entrant, choose] = useState<number>();
  if (error) return <ErrorPage title="This tournament cannot be opened" text={error} />;
  if (!tournament || !part) return <Pending />;
  const { organiser } = part;
  const { format, round, status } = tournament;
  return (
    <div class="page">
      <Heading tournament={tournament} />
      <Announcement tournament={tournament} />
      {status === "finished" && <Podium tournament={tournament} />}
      <OwnPanel tournament={tournament} part={part} />
      <OrganiserTools tournament={tournament} part={part} />
      {format === "knockout" && <Bracket tournament={tournament} />}
      <div class="event-columns">
        <div>
          <ClanStandings tournament={tournament} />
          <Standings tournament={tournament} onChoose={(line) => choose(line.entrant)} />
        </div>
        <div>
          <TopBoard tournament={tournament} />
          {round ? <Games {...{ tournament, organiser }} /> : <Terms tournament={tournament} />}
        </div>
      </div>
      {format === "league" && <CrossTable tournament={tournament} />}
      <div class="event-columns">
        {round > 0 && <Terms tournament={tournament} />}
        <div>
          <Notes tournament={tournament} />
          <Sharing tournament={tournament} />
        </div>
      </div>
      {entrant !== undefined && (
        <EntrantDialog {...{ tournament, entrant, organiser }} onClose={() => choose(undefined)} />
      )}
    </div>
  );
}

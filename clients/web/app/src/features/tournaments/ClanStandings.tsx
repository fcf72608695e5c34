import type { BattleLine, Tournament } from "wyrmhall-client";
import { Emblem } from "../../ui/Emblem";
import { Section } from "../../ui/Section";
import { plural } from "../../ui/words";
import { score } from "./words";

function detailOf({ round, format, standings }: Tournament, line: BattleLine) {
  if (!round) {
    const entered = plural(
      standings.filter(({ clan }) => clan === line.clan.id).length,
      "entry",
      "entries",
    );
    if (format !== "clan_match") return entered;
    return `${entered} · ${line.ready ? "Line-up named" : "No line-up yet"}`;
  }
  return line.counted
    .flatMap((number) => standings.find(({ entrant }) => entrant === number) ?? [])
    .map(({ entrant, name, points }) => (
      <span key={entrant} class="counted-score">
        <bdi>{name}</bdi> <b>{score(points)}</b>
      </span>
    ));
}

/** The clans of a battle, each with the scores that count for it. */
export function ClanStandings({ tournament }: { tournament: Tournament }) {
  if (!tournament.clans) return null;
  return (
    <Section title="Clans">
      <ol>
        {tournament.clans.map((line) => (
          <li key={line.clan.id} class="battle-line">
            {tournament.round > 0 && <span class="muted">{line.rank}</span>}
            <Emblem clan={line.clan} size={44} />
            <span class="grow">
              <a href={`/clans/${line.clan.id}`}>
                <bdi>{line.clan.name}</bdi>
              </a>
              <small class="muted">{detailOf(tournament, line)}</small>
            </span>
            {tournament.round > 0 && <b>{score(line.points)}</b>}
          </li>
        ))}
      </ol>
    </Section>
  );
}

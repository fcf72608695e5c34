import { useEffect, useState } from "preact/hooks";
import type { BattleLine, ClanBadge, Tournament } from "wyrmhall-client";
import { gameName } from "../../catalog/games";
import { client } from "../../session/client";
import { ownEntries, tournaments } from "../../session/tournaments";
import { tournamentApi } from "../../session/useTournament";
import { Emblem } from "../../ui/Emblem";
import { Pending } from "../../ui/Pending";
import { RequestButton } from "../../ui/RequestButton";
import { Section } from "../../ui/Section";
import { useRefreshed } from "../../ui/useRefreshed";
import { plural, timeLeftWords } from "../../ui/words";
import { ChallengeAnswer, ChallengeButton } from "../organising";
import { entryIn, ownLine, pageOf } from "./entries";
import { agreedTime } from "./Meeting";
import { currentGame } from "./prospects";
import { isolated, score, whenWords } from "./words";
import "./battles.css";

const REFRESH_MS = 60_000;

async function read(): Promise<Tournament[]> {
  const battles = await tournaments.clanBattles();
  return Promise.all(battles.map(({ id }) => tournamentApi.get(id)));
}

/** The clan matches of the user's own clan, each with their part in it. */
export function ClanBattles({ clan, leads }: { clan: ClanBadge; leads: boolean }) {
  const [turn, setTurn] = useState(0);
  useEffect(() => {
    const next = () => setTurn((count) => count + 1);
    const timer = setInterval(() => document.hidden || next(), REFRESH_MS);
    const stop = client.on("push", ({ type }) => type === "tournaments_changed" && next());
    return () => {
      clearInterval(timer);
      stop();
    };
  }, []);
  const { value: battles, error } = useRefreshed(
    clan.id,
    `${turn} ${ownEntries.value.length}`,
    read,
  );
  return (
    <Section title="Battles">
      {!battles && <Pending error={error} />}
      {battles?.length === 0 && (
        <p class="muted">
          None yet. {leads ? "You" : "Your clan’s owner and officers"} can challenge another clan,
          board against board.
        </p>
      )}
      {battles?.map((battle) => (
        <Battle key={battle.id} {...{ battle, leads }} own={clan.id} />
      ))}
      {leads && <ChallengeButton own={clan} />}
    </Section>
  );
}

function Battle({ battle, own, leads }: { battle: Tournament; own: string; leads: boolean }) {
  const { id, name, game, terms, status, round, clans = [] } = battle;
  const ours = clans.find(({ clan }) => clan.id === own);
  const theirs = clans.find(({ clan }) => clan.id !== own);
  if (!ours || !theirs) return null;
  const isUnanswered = !!terms.challenger && battle.starts_at === undefined;
  const mustAnswer = leads && isUnanswered && terms.challenger !== own;
  const table = entryIn(id)?.table;
  return (
    <article class="battle stack" aria-label={name}>
      <div class="battle-sides">
        <Side line={ours} />
        <b class="battle-score">{round ? `${score(ours.points)}–${score(theirs.points)}` : "v"}</b>
        <Side line={theirs} />
      </div>
      <p>
        <span class="muted">
          {gameName(game)}, {plural(terms.boards ?? 0, "board")}
          {clans.length > 2 && `, ${clans.length} clans`}.
        </span>{" "}
        {stageOf(battle, ours)} <b>{partIn(battle)}</b>
      </p>
      <div class="row">
        {mustAnswer && <ChallengeAnswer tournament={battle} />}
        {status === "waiting" && !mustAnswer && !ownLine(battle) && !terms.casters && (
          <RequestButton class="primary" action={() => tournaments.join(id)}>
            Enter
          </RequestButton>
        )}
        {table && (
          <a class="button primary" href={`/t/${table}`}>
            Go to your game
          </a>
        )}
        <a class="button" href={pageOf(id)}>
          {errandOf(battle, ours, leads && !mustAnswer)}
        </a>
      </div>
    </article>
  );
}

function Side({ line: { clan } }: { line: BattleLine }) {
  return (
    <span>
      <Emblem clan={clan} size={44} />
      <bdi>{clan.name}</bdi>
    </span>
  );
}

function stageOf(battle: Tournament, ours: BattleLine): string {
  const { status, terms, starts_at: startsAt, ends_at: endsAt, clans = [] } = battle;
  if (status === "finished") {
    const leaders = clans.filter(({ rank }) => rank === 1);
    if (ours.rank > 1) return "Your clan lost.";
    return leaders.length > 1 ? "It was a draw." : "Your clan won!";
  }
  if (status === "running" && endsAt) return `It ends in ${timeLeftWords(endsAt - client.now())}.`;
  if (status !== "waiting") return "";
  if (startsAt !== undefined) return `It starts by ${whenWords(startsAt)}.`;
  if (!terms.challenger) return "";
  return terms.challenger === ours.clan.id
    ? "They have yet to answer."
    : "They challenge your clan.";
}

function boardOf(battle: Tournament) {
  const line = ownLine(battle);
  return line && currentGame(battle, line);
}

function partIn(battle: Tournament): string {
  const [line, game] = [ownLine(battle), boardOf(battle)];
  if (line?.state !== "active") return "";
  if (!battle.round) return "You have entered.";
  if (!game) return "You are not in the line-up.";
  const side = game.entrants.indexOf(line.entrant);
  if (game.points) return `You scored ${score(game.points[side] ?? 0)} on board ${game.board}.`;
  const agreed = agreedTime(game);
  const rival = isolated(game.names[side ? 0 : 1] ?? "");
  return `You play ${rival} on board ${game.board}${agreed ? `, on ${whenWords(agreed)}` : ""}.`;
}

/** What the battle's own page is wanted for. */
function errandOf(battle: Tournament, ours: BattleLine, leads: boolean): string {
  if (battle.status === "waiting" && leads && !ours.ready) return "Name the line-up";
  return boardOf(battle)?.status === "waiting" ? "Play your board" : "See the battle";
}

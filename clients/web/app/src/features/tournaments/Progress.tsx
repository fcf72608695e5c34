import type { ComponentChildren } from "preact";
import type { Tournament } from "wyrmhall-client";
import { useTimeLeft } from "../../session/useTimeLeft";
import { plural } from "../../ui/words";
import { Countdown } from "./Countdown";
import { roundName, whenWords } from "./words";

function progressOf(tournament: Tournament, counting: boolean): ComponentChildren {
  const { status, format, round, starts_at, ends_at, next_round_at, ended_at } = tournament;
  if (status === "finished") return `Finished on ${whenWords(ended_at ?? 0)}.`;
  if (status === "cancelled") return "This tournament was cancelled.";
  if (status === "paused") return "Paused by the organiser. Games that have begun go on.";
  const count = <Countdown until={deadlineOf(tournament) ?? 0} />;
  if (status === "waiting") {
    if (tournament.terms.challenger) {
      if (starts_at === undefined) return "The challenge is waiting for an answer.";
      if (counting) return <>Starts when both line-ups are full, or else in {count}</>;
    }
    if (starts_at === undefined) return "It starts when the organiser says so.";
    return counting ? <>Starts in {count}</> : "Starting…";
  }
  if (format === "arena") {
    return counting ? <>Pairing ends in {count}</> : "The last games are being played.";
  }
  if (!round) return "The first round is being paired…";
  if (next_round_at !== undefined) {
    const next = roundName(tournament, round + 1);
    return counting ? (
      <>
        {next}: starting in {count}
      </>
    ) : (
      `${next}: pairing…`
    );
  }
  const games = tournament.rounds.find((each) => each.round === round)?.games ?? [];
  const left = tournament.partial ? 0 : games.filter(({ places }) => !places).length;
  return (
    <>
      {roundName(tournament, round)}
      {left > 0 && `: ${plural(left, "game")} to finish`}
      {counting && ends_at && <>, within {count}</>}
    </>
  );
}

const deadlineOf = ({ status, starts_at, next_round_at, ends_at }: Tournament) =>
  status === "waiting" ? starts_at : (next_round_at ?? ends_at);

/** How far a tournament has come, with a countdown to what comes next. */
export function Progress({ tournament }: { tournament: Tournament }) {
  const counting = useTimeLeft(deadlineOf(tournament) ?? null) > 0;
  return <p class="event-progress">{progressOf(tournament, counting)}</p>;
}

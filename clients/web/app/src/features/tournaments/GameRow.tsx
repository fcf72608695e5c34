import type { Tournament, TournamentGame } from "wyrmhall-client";
import { classes } from "../../ui/classes";
import { CorrectButton } from "../organising";
import { heldBackTable, ownLine } from "./entries";
import { agreedTime } from "./Meeting";
import { score, whenWords } from "./words";

/** A game that was called off has no replay, and may be any that has an absence or no winner. */
export function gameLink({ table, places }: TournamentGame, { ended_at: over }: Tournament) {
  if (!table) return undefined;
  const href = `/t/${table}`;
  if (!places && !over) return { href, label: "Watch", live: true };
  const fought = places && !places.includes(0) && places.some((place) => place > 1);
  return fought ? { href: `${href}/replay`, label: "Replay" } : { href, label: "Result" };
}

interface Props {
  tournament: Tournament;
  round: number;
  game: TournamentGame;
  /** What goes before the names, such as the board's number. */
  mark: string;
  organiser?: boolean;
}

export function GameRow({ tournament, round, game, mark, organiser }: Props) {
  const { entrants, names, places, points, present, number, corrected } = game;
  const own = entrants.includes(ownLine(tournament)?.entrant ?? 0);
  const link = gameLink(game, tournament);
  const agreed = agreedTime(game);
  const bye = entrants.length === 1;
  const ownLabel = () => (game.table === heldBackTable(tournament) ? "Result" : "Play");
  const label = own && link?.live ? ownLabel() : link?.label;
  return (
    <li class={classes("game-row", own && "own")}>
      <span class="game-mark muted">
        {mark}
        {number > 1 && <small>game {number}</small>}
      </span>
      <span class="grow">
        {entrants.map((entrant, side) => (
          <span key={entrant} class={classes("game-side", !bye && places?.[side] === 1 && "won")}>
            <bdi>{names[side]}</bdi>
            {places?.[side] === 0 && <span class="badge">absent</span>}
            {present?.includes(entrant) && !link && <span class="badge good">has come</span>}
            <span class="game-points">{points && score(points[side] ?? 0)}</span>
          </span>
        ))}
        {agreed && !link && <small class="muted">{whenWords(agreed)}</small>}
      </span>
      <span class="game-actions">
        {link ? (
          <a
            class={classes("button small", label === "Play" && "primary", !link.live && "quiet")}
            href={link.href}
            aria-label={`${label}: ${names.join(", ")}`}
          >
            {label}
          </a>
        ) : (
          <span class="muted small">
            {bye ? "Bye" : places || tournament.ended_at ? "Not played" : "To play"}
          </span>
        )}
        {corrected && <span class="badge gold">corrected</span>}
        {organiser && places && !bye && <CorrectButton {...{ tournament, round, game }} />}
      </span>
    </li>
  );
}

import type { ComponentChildren } from "preact";
import type { Tournament } from "wyrmhall-client";
import { Emblem } from "../../ui/Emblem";
import { Cup } from "./Cup";
import { ordinal, pointWords } from "./words";
import "./trophies.css";

const MOST_NAMED = 4;

interface Placed {
  rank: number;
  points: number;
  name: ComponentChildren;
}

/** A battle is won by a clan, and anything else by an entrant. */
function placedIn({ clans, standings }: Tournament): Placed[] {
  if (!standings.some(({ played }) => played)) return [];
  if (clans) {
    return clans.map(({ clan, ...line }) => ({
      ...line,
      name: (
        <a key={clan.id} href={`/clans/${clan.id}`}>
          <Emblem clan={clan} size={24} /> <bdi>{clan.name}</bdi>
        </a>
      ),
    }));
  }
  return standings
    .filter(({ state, played, points }) => state !== "removed" && (played || points))
    .map((line) => ({ ...line, name: <bdi key={line.entrant}>{line.name}</bdi> }));
}

export function Podium({ tournament }: { tournament: Tournament }) {
  const placed = placedIn(tournament);
  const steps = [1, 2, 3].flatMap((place) => {
    const sharing = placed.filter(({ rank }) => rank === place);
    if (!sharing[0]) return [];
    const others = sharing.length - MOST_NAMED;
    return (
      <li key={place} data-place={place}>
        <Cup place={place} size={place === 1 ? 88 : 64} />
        <div class="podium-names">
          {sharing.slice(0, MOST_NAMED).map(({ name }) => name)}
          {others > 0 && <small>and {others} more</small>}
        </div>
        <div class="podium-step">
          {tournament.format === "knockout" ? ordinal(place) : pointWords(sharing[0].points)}
        </div>
      </li>
    );
  });
  if (!steps.length) return null;
  return (
    <section aria-label="Podium">
      <ol class="podium">{steps}</ol>
    </section>
  );
}

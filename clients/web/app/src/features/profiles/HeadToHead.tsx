import type { Tally, User } from "wyrmhall-client";
import { gameName } from "../../catalog/games";
import { friends } from "../../session/friends";
import { Pending } from "../../ui/Pending";
import { Section } from "../../ui/Section";
import { useLoaded } from "../../ui/useLoaded";
import { describeRecord } from "./words";

const COLUMNS: [keyof Tally, string][] = [
  ["wins", "Won"],
  ["losses", "Lost"],
  ["draws", "Drew"],
  ["together", "Allied"],
];

/** The user's record against someone else. */
export function HeadToHead({ user }: { user: User }) {
  const { value, error } = useLoaded(user.id, () => friends.headToHead(user.id));
  return (
    <Section title="Your record against them">
      {value ? <Tallies games={value.games} /> : <Pending error={error} />}
      {value?.complete === false && <p class="help">Your oldest games are not counted.</p>}
    </Section>
  );
}

function Tallies({ games }: { games: Record<string, Tally> }) {
  const tallies = Object.values(games);
  if (!tallies.length) return <p class="muted">You have not finished a game with them yet.</p>;
  const columns = COLUMNS.filter(([key]) => key !== "together" || tallies.some((t) => t.together));
  return (
    <>
      <p>{describeRecord(tallies)}</p>
      <table class="grid-table">
        <thead>
          <tr>
            <th>Game</th>
            {columns.map(([key, label]) => (
              <th key={key} class="number">
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {Object.entries(games).map(([game, tally]) => (
            <tr key={game}>
              <th scope="row">{gameName(game)}</th>
              {columns.map(([key]) => (
                <td key={key} class="number">
                  {tally[key]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

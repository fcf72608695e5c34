import { Check } from "../../ui/forms";
import { companions, leadsParty, names, party } from "../parties";

interface Props {
  along: boolean;
  seats: number;
  onChange(along: boolean): void;
}

function seating(seats: number): string {
  const members = party.value?.members ?? [];
  if (members.length > seats) return `You need a table for ${members.length} or more.`;
  if (members.length === seats) return "You fill the table, so the game starts at once, unrated.";
  const withoutTeams = members.every((user) => user.registered)
    ? " Without teams, only guests or bots can join you, and the game is unrated."
    : "";
  return `In a game with teams, you are on one team.${withoutTeams}`;
}

/** Whether a leader's search takes their party along. Another member can only search alone. */
export function PartyField({ along, seats, onChange }: Props) {
  const others = companions.value;
  if (!others.length) return null;
  if (!leadsParty.value) {
    return (
      <p class="note gold">
        {names(others.slice(0, 1))} chooses your party’s games. This search is for you alone.
      </p>
    );
  }
  return (
    <Check
      label={`Take my party along: ${names(others)}`}
      help={along ? seating(seats) : undefined}
      checked={along}
      onChange={onChange}
    />
  );
}

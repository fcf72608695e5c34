/** Founding and joining the fixed teams of a tournament. */

import { useState } from "preact/hooks";
import type { Tournament, TournamentLine } from "wyrmhall-client";
import { me } from "../../session/client";
import { tournaments } from "../../session/tournaments";
import { Choices, Form, Input } from "../../ui/forms";
import { PersonRow } from "../../ui/PersonRow";
import { RequestButton } from "../../ui/RequestButton";
import { list, plural } from "../../ui/words";
import { DialogButton } from "./DialogButton";
import { LONGEST, organising } from "./requests";

const MOST_OFFERED = 12;

const namesOf = ({ players }: TournamentLine) => players.map(({ name }) => name);

export const teamsWithRoom = ({ standings }: Tournament) =>
  standings.filter(({ state, team }) => state === "incomplete" && team);

interface FieldProps {
  tournament: Tournament;
  value: string;
  onInput(team: string): void;
}

export function TeamField({ tournament, value, onInput }: FieldProps) {
  const offered = teamsWithRoom(tournament).slice(0, MOST_OFFERED);
  return (
    <>
      {offered.length > 0 && (
        <Choices
          label="Teams with room"
          value={value}
          options={offered.map((team) => [team.name, team.name, list(namesOf(team))])}
          onChange={onInput}
        />
      )}
      <Input
        label="Team"
        help={`Teams have ${tournament.terms.team_size} players. Name a new one, or leave this empty to be given team-mates.`}
        autocomplete="off"
        maxLength={LONGEST.team}
        value={value}
        onInput={onInput}
      />
    </>
  );
}

export function OwnTeam({ tournament, own }: { tournament: Tournament; own: TournamentLine }) {
  const { id, status, terms } = tournament;
  if (status !== "waiting") return null;
  const isCaptain = own.players[0]?.id === me.value?.id;
  const missing = terms.team_size - own.players.length;
  return (
    <>
      {own.team && (
        <ul aria-label="Your team">
          {own.players.map((user, at) => (
            <PersonRow key={user.id} user={user}>
              {at === 0 && <span class="badge">Captain</span>}
              {at > 0 && isCaptain && (
                <RequestButton
                  aria-label={`Take out ${user.name}`}
                  action={() => organising().removeFromTeam(id, user.id)}
                >
                  Take out
                </RequestButton>
              )}
            </PersonRow>
          ))}
        </ul>
      )}
      {own.team && missing > 0 && (
        <p class="help">
          <bdi>{own.name}</bdi> needs {plural(missing, "more player")}.{" "}
          {tournament.private || terms.needs_code
            ? "Anyone who enters can choose it."
            : "Its captain’s friends, party and clan can choose it when they enter."}
        </p>
      )}
      <DialogButton label={own.team ? "Change team" : "Choose a team"} title="Your team">
        {(close) => <ChangeTeam tournament={tournament} close={close} />}
      </DialogButton>
    </>
  );
}

function ChangeTeam({ tournament, close }: { tournament: Tournament; close(): void }) {
  const [team, setTeam] = useState("");
  async function join() {
    if (!team.trim()) throw new Error("Choose a team, or name a new one.");
    await tournaments.join(tournament.id, { team });
    close();
  }
  return (
    <Form submit="Join this team" action={join}>
      <TeamField tournament={tournament} value={team} onInput={setTeam} />
    </Form>
  );
}

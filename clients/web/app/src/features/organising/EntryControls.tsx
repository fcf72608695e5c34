import { useState } from "preact/hooks";
import type { OwnPart, Tournament, TournamentLine } from "wyrmhall-client";
import { CastNotice, casts } from "../../catalog/CastNotice";
import { me } from "../../session/client";
import { tournaments } from "../../session/tournaments";
import { Form, Input } from "../../ui/forms";
import { RequestButton } from "../../ui/RequestButton";
import { afterNaming, GuestName } from "../accounts";
import { BreakButton, hasBreaks } from "./BreakButton";
import { ChallengeAnswer } from "./ChallengeAnswer";
import { codeIn } from "./codes";
import { DialogButton } from "./DialogButton";
import { LineUp } from "./LineUp";
import { MembersOnly } from "./MembersOnly";
import { isOver } from "./stages";
import { OwnTeam, TeamField, teamsWithRoom } from "./Teams";
import "./organising.css";

interface Props {
  tournament: Tournament;
  part: OwnPart;
}

export function EntryControls({ tournament, part }: Props) {
  if (isOver(tournament)) return null;
  const own = tournament.standings.find(({ players }) =>
    players.some(({ id }) => id === me.value?.id),
  );
  const answers = part.lineup && tournament.terms.challenger && tournament.status === "waiting";
  const answer = answers && <ChallengeAnswer tournament={tournament} />;
  const isAccepted = tournament.starts_at !== undefined;
  return (
    <div class="stack entry-controls">
      {!isAccepted && answer}
      <CastNotice table={tournament.terms} />
      {own ? (
        <Entered tournament={tournament} own={own} />
      ) : (
        !casts(tournament.terms) && <Enter tournament={tournament} part={part} />
      )}
      {part.lineup && tournament.status === "waiting" && (
        <LineUp tournament={tournament} named={part.lineup} />
      )}
      {isAccepted && answer}
    </div>
  );
}

function Enter({ tournament, part }: Props) {
  const { id, terms, open, rated } = tournament;
  const [code, setCode] = useState(() => new URLSearchParams(location.search).get("code") ?? "");
  const [team, setTeam] = useState("");
  if (!open && !teamsWithRoom(tournament).length) return <p class="muted">Entry has closed.</p>;
  const byRating = terms.min_rating !== undefined || terms.max_rating !== undefined;
  if ((rated || byRating) && !me.value?.registered) {
    return (
      <p>
        This tournament is for registered players. <a href="/account">Register or sign in</a> to
        enter.
      </p>
    );
  }
  const enter = () =>
    tournaments.join(id, { code: codeIn(code) || undefined, team: team.trim() || undefined });
  return (
    <MembersOnly tournament={tournament}>
      <Form submit={terms.casters ? "Agree and enter" : "Enter"} action={afterNaming(enter)}>
        <GuestName />
        {terms.needs_code && !part.organiser && (
          <Input label="Entry code" autocomplete="off" required value={code} onInput={setCode} />
        )}
        {terms.team_size > 1 && (
          <TeamField tournament={tournament} value={team} onInput={setTeam} />
        )}
      </Form>
    </MembersOnly>
  );
}

function Entered({ tournament, own }: { tournament: Tournament; own: TournamentLine }) {
  const { id, status, terms, format } = tournament;
  if (own.state === "removed" || own.state === "out") return null;
  if (own.state === "withdrawn" || own.state === "no_show") {
    return (
      <RequestButton class="primary" action={() => tournaments.join(id)}>
        Come back
      </RequestButton>
    );
  }
  if (hasBreaks(tournament)) return <BreakButton tournament={tournament} own={own} />;
  const withdraw = () => tournaments.withdraw(id);
  const who = terms.team_size > 1 ? "Your whole team" : "You";
  return (
    <>
      {terms.team_size > 1 && <OwnTeam tournament={tournament} own={own} />}
      {status === "waiting" ? (
        <RequestButton action={withdraw}>Withdraw</RequestButton>
      ) : (
        <DialogButton label="Withdraw" title="Withdraw from the tournament?">
          {(close) => (
            <Form submit="Withdraw" tone="danger" action={() => withdraw().then(close)}>
              <p>
                {who} will get no new games. One that has begun goes on.{" "}
                {format === "knockout"
                  ? "You are out if you have not come back when your next game is due."
                  : "You can come back until the end."}
              </p>
            </Form>
          )}
        </DialogButton>
      )}
    </>
  );
}

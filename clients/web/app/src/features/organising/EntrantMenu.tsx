import type { Tournament, TournamentLine, User } from "wyrmhall-client";
import { PeopleSearch } from "../../session/PeopleSearch";
import { Form } from "../../ui/forms";
import { RequestButton } from "../../ui/RequestButton";
import { DialogButton } from "./DialogButton";
import { organising } from "./requests";
import { isOver } from "./stages";

interface Props {
  tournament: Tournament;
  line: TournamentLine;
}

export function EntrantMenu({ tournament, line }: Props) {
  if (isOver(tournament) || line.state === "out") return null;
  return (
    <>
      {line.players.map((user) => (
        <div class="row" key={user.id}>
          {tournament.terms.team_size > 1 && <bdi class="grow">{user.name}</bdi>}
          <DialogButton
            label="Replace"
            aria-label={`Replace ${user.name}`}
            title={`Replace ${user.name}`}
          >
            {(close) => <Replace tournament={tournament} user={user} close={close} />}
          </DialogButton>
          {line.state !== "removed" && (
            <DialogButton
              label="Remove"
              aria-label={`Remove ${user.name}`}
              title={`Remove ${user.name}?`}
              class="danger"
            >
              {(close) => <Remove tournament={tournament} user={user} close={close} />}
            </DialogButton>
          )}
        </div>
      ))}
    </>
  );
}

interface PlayerProps {
  tournament: Tournament;
  user: User;
  close(): void;
}

function Remove({ tournament: { id, status, terms }, user, close }: PlayerProps) {
  const remove = () => organising().remove(id, user.id).then(close);
  return (
    <Form submit="Remove" tone="danger" action={remove}>
      <p>
        They cannot enter again.{" "}
        {status !== "waiting" && "Their results stay, and they resign any unrated game in play. "}
        {terms.team_size > 1 && "Their team does not play until someone fills the place."}
      </p>
    </Form>
  );
}

function Replace({ tournament: { id }, user, close }: PlayerProps) {
  return (
    <div class="stack">
      <p>
        The substitute gets this place and its points, from the next game on. <bdi>{user.name}</bdi>{" "}
        cannot enter again.
      </p>
      <PeopleSearch
        label="Find the substitute by name"
        unlinked
        actions={(found) => (
          <RequestButton
            inDialog
            aria-label={`Bring in ${found.name}`}
            action={() => organising().replace(id, user.id, found.id).then(close)}
          >
            Bring in
          </RequestButton>
        )}
      />
    </div>
  );
}

import { Clans, type Tournament } from "wyrmhall-client";
import { client } from "../../session/client";
import { Form } from "../../ui/forms";
import { RequestButton } from "../../ui/RequestButton";
import { useLoaded } from "../../ui/useLoaded";
import { DialogButton } from "./DialogButton";
import { organising } from "./requests";

/** What a leader of either clan can say to a challenge before its start. */
export function ChallengeAnswer({ tournament }: { tournament: Tournament }) {
  const { id, terms, starts_at: startsAt } = tournament;
  const { value: own } = useLoaded(id, () => new Clans(client).mine());
  if (!own) return null;
  const isAsked = startsAt === undefined && own.clan?.id !== terms.challenger;
  const refuse = isAsked ? "Decline" : "Call it off";
  return (
    <div class="row">
      {isAsked && (
        <RequestButton class="primary" action={() => organising().answer(id, true)}>
          Accept
        </RequestButton>
      )}
      <DialogButton label={refuse} title={isAsked ? "Decline the challenge?" : "Call it off?"}>
        {(close) => (
          <Form
            submit={refuse}
            tone="danger"
            action={() => organising().answer(id, false).then(close)}
          >
            <p>The other clan is told, and nobody wins or loses.</p>
          </Form>
        )}
      </DialogButton>
    </div>
  );
}

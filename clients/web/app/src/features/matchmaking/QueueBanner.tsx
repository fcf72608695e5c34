import { useEffect } from "preact/hooks";
import type { OwnTicket, Table } from "wyrmhall-client";
import { gameName } from "../../catalog/games";
import { isAt } from "../../session/inGame";
import { useTimeLeft } from "../../session/useTimeLeft";
import { Banner } from "../../ui/Banner";
import { DismissButton } from "../../ui/DismissButton";
import { RequestButton } from "../../ui/RequestButton";
import { attempt } from "../../ui/toasts";
import { clockFace } from "../../ui/words";
import { enter, forget, found } from "./found";
import { search, ticket } from "./ticket";

/** A new ticket's time may be a little ahead of our estimate of the server's. */
const LEAST_WAIT_MS = 1000;

function Looking({ game, seats, since, party }: OwnTicket) {
  const wait = useTimeLeft(since);
  const text =
    wait > LEAST_WAIT_MS ? (
      <>
        {party ? "One of your party" : "You"} left or missed several quick matches, so the search
        begins in{" "}
        <b role="timer" aria-live="off">
          {clockFace(wait)}
        </b>
        .
      </>
    ) : (
      <>
        {party ? "Your party is looking" : "Looking"} for a game of <b>{gameName(game)}</b> for{" "}
        {seats}…
      </>
    );
  return (
    <Banner label="Quick match" class="searching" text={text}>
      <RequestButton class="small" action={() => search.stop()}>
        Stop looking
      </RequestButton>
    </Banner>
  );
}

function Found({ table, begun }: { table: Table; begun: boolean }) {
  const there = isAt(table.id);
  // Going to its page by any other way is joining it too.
  useEffect(() => void (there && attempt(enter(table))), [there]);
  const text = (
    <>
      Your quick match of <b>{gameName(table.state.public.game)}</b>{" "}
      {begun ? "has begun." : "is ready."}
    </>
  );
  const decline = () => table.resign().then(() => forget(table));
  return (
    <Banner label="Quick match" class="gold" text={text}>
      <RequestButton class="small primary" action={() => enter(table)}>
        {begun ? "Go to it" : "Join"}
      </RequestButton>
      {begun ? (
        <DismissButton onClick={() => forget(table)} />
      ) : (
        <RequestButton class="small" action={decline}>
          Decline
        </RequestButton>
      )}
    </Banner>
  );
}

export function FoundBanner() {
  return found.value && <Found {...found.value} />;
}

export function QueueBanner() {
  return ticket.value && <Looking {...ticket.value} />;
}

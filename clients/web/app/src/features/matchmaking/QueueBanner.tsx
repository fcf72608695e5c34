import { gameName } from "../../catalog/games";
import { go } from "../../router/location";
import { client } from "../../session/client";
import { useTimeLeft } from "../../session/useTimeLeft";
import { attempt } from "../../ui/toasts";
import { clockFace } from "../../ui/words";
import { ticket, waitsUntil } from "./ticket";

async function unqueue() {
  const table = await client.unqueue();
  if (table) go(`/t/${table.id}`);
}

export function QueueBanner() {
  const wait = useTimeLeft(waitsUntil.value);
  if (!ticket.value) return null;
  return (
    <div class="banner" role="status">
      <span class="beacon" />
      {wait ? (
        <span class="grow">
          You left or missed several quick matches, so the search begins in{" "}
          <b role="timer" aria-live="off">
            {clockFace(wait)}
          </b>
          .
        </span>
      ) : (
        <span class="grow">
          Looking for a game of <b>{gameName(ticket.value.game)}</b> for {ticket.value.seats}…
        </span>
      )}
      <button type="button" class="button small" onClick={() => attempt(unqueue())}>
        Stop looking
      </button>
    </div>
  );
}

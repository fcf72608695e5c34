import { gameName } from "../../catalog/games";
import { go } from "../../router/location";
import { client } from "../../session/client";
import { attempt } from "../../ui/toasts";
import { ticket } from "./ticket";

async function unqueue() {
  const table = await client.unqueue();
  if (table) go(`/t/${table.id}`);
}

export function QueueBanner() {
  if (!ticket.value) return null;
  return (
    <div class="banner" role="status">
      <span class="beacon" />
      <span class="grow">
        Looking for a game of <b>{gameName(ticket.value.game)}</b> for {ticket.value.seats}…
      </span>
      <button type="button" class="button small" onClick={() => attempt(unqueue())}>
        Stop looking
      </button>
    </div>
  );
}

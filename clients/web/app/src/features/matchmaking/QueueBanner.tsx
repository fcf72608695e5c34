import { useEffect, useState } from "preact/hooks";
import { gameName } from "../../catalog/games";
import { go } from "../../router/location";
import { client } from "../../session/client";
import { attempt } from "../../ui/toasts";
import { clockFace } from "../../ui/words";
import { ticket, waitsUntil } from "./ticket";

async function unqueue() {
  const table = await client.unqueue();
  if (table) go(`/t/${table.id}`);
}

/** The time left until the server's time `until`. It draws again each second while there is any. */
function useTimeLeft(until: number | null): number {
  const [, draw] = useState(0);
  const left = until === null ? 0 : Math.max(0, until - client.now());
  useEffect(() => {
    if (!left) return;
    const timer = setTimeout(() => draw((count) => count + 1), left % 1000 || 1000);
    return () => clearTimeout(timer);
  });
  return left;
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

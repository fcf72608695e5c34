import type { SlowTicket } from "wyrmhall-client";
import { clockWords } from "../../catalog/clocks";
import { gameById, gameName } from "../../catalog/games";
import { optionWords } from "../../catalog/setup";
import { client } from "../../session/client";
import { coverOf } from "../../ui/covers";
import { RequestButton } from "../../ui/RequestButton";
import { showToast } from "../../ui/toasts";
import { DAY_MS, timeLeftWords } from "../../ui/words";
import { slowQueue, slowTickets } from "./slow";
import "../../catalog/table-list.css";

function SearchRow({ id, game, seats, options, days, party, expires_at }: SlowTicket) {
  const pace = clockWords({ turn_ms: days * DAY_MS, bank_ms: 0 });
  const chosen = optionWords(gameById(game), options);
  async function stop() {
    if (await slowQueue.cancel(id)) showToast("That game had just begun. It is under Your games.");
  }
  return (
    <li class="table-row">
      <img src={coverOf(game)} alt="" />
      <span class="grow">
        <b>{gameName(game)}</b>
        <span>
          {pace} · {seats} players
        </span>
        {chosen.length > 0 && <small>{chosen.join(" · ")}</small>}
        <small class="muted">
          {party ? "With your party. " : ""}The search ends in{" "}
          {timeLeftWords(expires_at - client.now())}.
        </small>
      </span>
      <RequestButton class="small" aria-label={`Stop: ${gameName(game)}, ${pace}`} action={stop}>
        Stop
      </RequestButton>
    </li>
  );
}

/** The searches for games over days, which go on while the user is away. */
export function SlowSearches() {
  if (!slowTickets.value.length) return null;
  return (
    <section class="panel table-list" aria-label="Looking for players">
      <h2>Looking for players</h2>
      <ul>
        {slowTickets.value.map((ticket) => (
          <SearchRow key={ticket.id} {...ticket} />
        ))}
      </ul>
    </section>
  );
}

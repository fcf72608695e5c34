import { useState } from "preact/hooks";
import { LEVELS, type Level } from "../hall/NewGame";
import { Standing } from "../hall/Players";
import { go, useTitle } from "../router";
import { client, gameName, me } from "../session";
import { Form, Input, Select } from "../ui/forms";
import { Icon } from "../ui/Icon";
import { attempt } from "../ui/toasts";
import { duration, plural } from "../ui/words";
import { Chat } from "./Chat";
import type { SeatInfo } from "./contract";
import { Invite } from "./Invite";
import type { Match } from "./match";
import { Title } from "./parts";
import { SeatMark, SeatTag } from "./SeatTag";
import { seatsOf, teamsOf } from "./view";

/** Whether to offer the viewer a seat. The server has the last word. */
function mayTake(match: Match, index: number): boolean {
  const { public: table, seat } = match.state.value;
  const reserved = table.reserved?.[index];
  if (table.seats[index]) return false;
  if (reserved) return reserved.id === me.value?.id;
  return !table.private || seat !== null || !!match.table.invite;
}

function SeatRow({ match, seat, level }: { match: Match; seat: SeatInfo; level: Level }) {
  const { public: table, seat: own } = match.state.value;
  const { index } = seat;
  const [sitter, reserved] = [table.seats[index], table.reserved?.[index]];
  const creator = table.creator === me.value?.id;
  const action = (label: string, about: string, run: () => Promise<unknown>) => (
    <button
      type="button"
      class="button small"
      aria-label={`${label}: ${about}`}
      onClick={() => attempt(run())}
    >
      {label}
    </button>
  );
  if (sitter) {
    return (
      <li class="waiting-seat">
        <span class="grow row">
          <SeatTag seat={seat} />
          {sitter.user && <Standing user={sitter} />}
        </span>
        {table.ready_check && sitter.user && (
          <span class={sitter.ready ? "badge good" : "badge"}>
            {sitter.ready ? "Ready" : "Not ready"}
          </span>
        )}
        {creator && !seat.you && action("Remove", seat.name, () => match.table.kick(index))}
      </li>
    );
  }
  const about = `seat ${index + 1}`;
  return (
    <li class="waiting-seat free">
      <SeatMark seat={index} />
      <span class="grow muted">
        {reserved ? (
          <>
            Reserved for <bdi>{reserved.name}</bdi>
          </>
        ) : (
          "Free"
        )}
      </span>
      {mayTake(match, index) &&
        action(own === null ? "Sit here" : "Move here", about, () =>
          match.table.sit({ seat: index }),
        )}
      {creator &&
        !table.rated &&
        !reserved &&
        action("Add a bot", about, () => match.table.addBot(level, index))}
    </li>
  );
}

function Join({ match }: { match: Match }) {
  const user = me.value;
  async function join({ name }: { name?: string }) {
    if (name?.trim()) await client.rename(name.trim());
    await match.table.sit();
  }
  return (
    <Form submit="Join this table" action={join}>
      {!user?.registered && (
        <Input
          label="Your name"
          name="name"
          placeholder={user?.name}
          maxLength={32}
          autocomplete="nickname"
        />
      )}
    </Form>
  );
}

export function WaitingRoom({ match }: { match: Match }) {
  const { public: table, seat: own, seq } = match.state.value;
  const [level, setLevel] = useState<Level>("normal");
  const seats = seatsOf(match.moment);
  const teams = teamsOf(table);
  const free = table.size - Object.keys(table.seats).length;
  const creator = table.creator === me.value?.id;
  const unready = own !== null && table.ready_check && table.creator && !table.seats[own]?.ready;
  const leave = () => match.table.resign().then(() => go("/"));
  useTitle(`Waiting · ${gameName(table.game)}`);
  return (
    <div class="page medium waiting" data-seq={seq} data-decision={0}>
      <div class="panel stack">
        <Title table={table} />
        <p id="status" class="note row" role="status">
          <span class="beacon" />
          {free ? `Waiting for ${plural(free, "more player")}` : "Waiting until everyone is ready"}
        </p>
        {own === null && table.delay_ms && (
          <p class="help">
            <Icon name="clock" /> Until you sit down, you see this table as it was{" "}
            {duration(table.delay_ms)} ago.
          </p>
        )}
        {own === null && !creator && seats.some(({ index }) => mayTake(match, index)) && (
          <Join match={match} />
        )}
        {(teams ?? [seats.map(({ index }) => index)]).map((members, team) => (
          <div key={members[0]} class="stack">
            <h2 class={teams ? "team" : "sr-only"}>{teams ? `Team ${team + 1}` : "Seats"}</h2>
            <ul class="stack seat-list">
              {seats
                .filter(({ index }) => members.includes(index))
                .map((seat) => (
                  <SeatRow key={seat.index} match={match} seat={seat} level={level} />
                ))}
            </ul>
          </div>
        ))}
        {creator && free > 0 && !table.rated && (
          <Select
            label="Level of the next bot"
            value={level}
            options={LEVELS}
            onChange={setLevel}
          />
        )}
        <div class="row even">
          {unready && (
            <button
              type="button"
              class="button primary"
              onClick={() => attempt(match.table.ready())}
            >
              I am ready
            </button>
          )}
          {(creator || own !== null) && (
            <button type="button" class="button" onClick={() => attempt(leave())}>
              {creator ? "Cancel the table" : "Leave the table"}
            </button>
          )}
          <a href={`/games/${table.game}`} target="_blank" rel="noopener">
            Read the rules meanwhile
          </a>
        </div>
      </div>
      {table.creator && (
        <section class="panel stack" aria-label="Invite">
          <h2>Invite</h2>
          <Invite match={match} />
        </section>
      )}
      <Chat match={match} />
    </div>
  );
}

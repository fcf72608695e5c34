import { useState } from "preact/hooks";
import { BOT_LEVELS, type BotLevel } from "../../catalog/botLevels";
import { gameName } from "../../catalog/games";
import { go } from "../../router/location";
import { client, me } from "../../session/client";
import { TableTitle } from "../../table/TableTitle";
import { seatsOf, teamsOf } from "../../table/view";
import { Form, Input, Select } from "../../ui/forms";
import { Icon } from "../../ui/Icon";
import { TYPED_NAME_LENGTH } from "../../ui/nameFields";
import { attempt } from "../../ui/toasts";
import { useTitle } from "../../ui/useTitle";
import { duration, plural } from "../../ui/words";
import { ChatPanel } from "../chat";
import { ownMute } from "../moderation";
import { InviteLinks } from "./InviteLinks";
import { SeatRow } from "./SeatRow";
import type { WatchedTable } from "./WatchedTable";
import "./waiting-room.css";

function JoinForm({ watched }: { watched: WatchedTable }) {
  const user = me.value;
  async function join({ name }: { name?: string }) {
    if (name?.trim()) await client.rename(name.trim());
    await watched.table.sit();
  }
  return (
    <Form submit="Join this table" action={join}>
      {!user?.registered && !ownMute.value && (
        <Input
          label="Your name"
          name="name"
          placeholder={user?.name}
          maxLength={TYPED_NAME_LENGTH}
          autocomplete="nickname"
        />
      )}
    </Form>
  );
}

export function WaitingRoom({ watched }: { watched: WatchedTable }) {
  const { public: table, seat: own, seq } = watched.state.value;
  const [level, setLevel] = useState<BotLevel>("normal");
  const seats = seatsOf(watched.moment);
  const teams = teamsOf(table);
  const free = table.size - Object.keys(table.seats).length;
  const roomForBot = seats.some(({ index }) => !table.seats[index] && !table.reserved?.[index]);
  const creator = table.creator === me.value?.id;
  const unready = own !== null && table.ready_check && table.creator && !table.seats[own]?.ready;
  const leave = () => watched.table.resign().then(() => go("/"));
  useTitle(`Waiting · ${gameName(table.game)}`);
  return (
    <div class="page medium waiting" data-seq={seq} data-decision={0}>
      <div class="panel stack">
        <TableTitle table={table} />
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
        {own === null && !creator && seats.some(({ index }) => watched.mayTake(index)) && (
          <JoinForm watched={watched} />
        )}
        {(teams ?? [seats.map(({ index }) => index)]).map((members, team) => (
          <div key={members[0]} class="stack">
            <h2 class={teams ? "team" : "sr-only"}>{teams ? `Team ${team + 1}` : "Seats"}</h2>
            <ul class="stack seat-list">
              {seats
                .filter(({ index }) => members.includes(index))
                .map((seat) => (
                  <SeatRow key={seat.index} watched={watched} seat={seat} level={level} />
                ))}
            </ul>
          </div>
        ))}
        {creator && roomForBot && !table.rated && (
          <Select
            label="Level of the next bot"
            value={level}
            options={BOT_LEVELS}
            onChange={setLevel}
          />
        )}
        <div class="row even">
          {unready && (
            <button
              type="button"
              class="button primary"
              onClick={() => attempt(watched.table.ready())}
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
          <InviteLinks watched={watched} />
        </section>
      )}
      <ChatPanel room={watched.chat} />
    </div>
  );
}

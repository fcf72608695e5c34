import { useEffect, useState } from "preact/hooks";
import { refused } from "wyrmhall-client";
import { BOT_LEVELS, type BotLevel } from "../../catalog/botLevels";
import { CastNotice, casts } from "../../catalog/CastNotice";
import { gameName } from "../../catalog/games";
import { embedded } from "../../router/embedded";
import { go } from "../../router/location";
import { client, me } from "../../session/client";
import { guardGestures } from "../../table/gestures";
import { TableTitle } from "../../table/TableTitle";
import { seatsOf, teamsOf } from "../../table/view";
import { Form, Input, Select } from "../../ui/forms";
import { Icon } from "../../ui/Icon";
import { TYPED_NAME_LENGTH } from "../../ui/nameFields";
import { RequestButton } from "../../ui/RequestButton";
import { useTitle } from "../../ui/useTitle";
import { duration, plural } from "../../ui/words";
import { Answers, ChallengeStatus, challengeAt, isAsked } from "../challenges";
import { ChatPanel } from "../chat";
import { Brought } from "../eyrie";
import { ownMute } from "../moderation";
import { EventLink, isWanted, ReadyCheck } from "../tournaments";
import { InviteLinks } from "./InviteLinks";
import { SeatRow } from "./SeatRow";
import { useInvite } from "./seatingInvite";
import { useSeatOffer, whyNoSeat } from "./seatingOffer";
import type { WatchedTable } from "./WatchedTable";
import "./waiting-room.css";

interface JoinProps {
  name: string;
  onName(name: string): void;
  join(): Promise<void>;
}

function JoinForm({ name, onName, join }: JoinProps) {
  const user = me.value;
  return (
    <Form submit="Join this table" action={join}>
      {!user?.registered && !ownMute.value && (
        <Input
          label="Your name"
          value={name}
          onInput={onName}
          placeholder={user?.name}
          maxLength={TYPED_NAME_LENGTH}
          autocomplete="nickname"
        />
      )}
    </Form>
  );
}

function NoSeat({ why, rated, retry }: { why: string; rated?: boolean; retry?(): void }) {
  return (
    <div class="note gold row" id="no-seat" role="status">
      <p class="grow">{why}</p>
      {rated && !me.value?.registered && <a href="/account">Register or sign in</a>}
      {retry && (
        <button type="button" class="button small" onClick={retry}>
          Try again
        </button>
      )}
    </div>
  );
}

export function WaitingRoom({ watched }: { watched: WatchedTable }) {
  const { public: table, seat: own, seq } = watched.state.value;
  const [level, setLevel] = useState<BotLevel>("normal");
  const [name, setName] = useState("");
  const invite = useInvite(watched);
  const [{ seats: offered, refusal }, askAgain] = useSeatOffer(watched, invite);
  const seats = seatsOf(watched.moment);
  const teams = teamsOf(table);
  const free = table.size - Object.keys(table.seats).length;
  const creator = table.creator === me.value?.id;
  const challenge = challengeAt(watched.table.id);
  const asked = own === null && !!challenge && isAsked(challenge);
  // A site's table has no host. In the hall, such a table is the queue's, whose banner asks.
  const hosted = table.creator || (embedded && !table.tournament);
  const checked = table.ready_check && hosted && !challenge;
  const unready = checked && own !== null && !table.seats[own]?.ready;
  const open = seats.some(({ index }) => !table.seats[index] && !table.reserved?.[index]);
  const leave = () => watched.table.resign().then(() => go("/"));
  const cancel = challenge ? "Withdraw the challenge" : "Cancel the table";
  const visitor = own === null && !table.tournament && !creator && !asked && !casts(table);
  const passing = refused(refusal, "rate_limited", "unavailable");
  async function sit(seat?: number) {
    if (name.trim() && !ownMute.value) await client.rename(name.trim());
    setName("");
    await watched.table.sit({ seat }).finally(askAgain);
  }
  // "Remove" gives its place to "Add a bot", which a double click must not press.
  useEffect(() => guardGestures(() => 0), []);
  const called = table.tournament && isWanted(watched.state.value);
  useTitle(`${called ? "● Your game is ready" : "Waiting"} · ${gameName(table.game)}`);
  return (
    <div class="page medium waiting" data-seq={seq} data-decision={0}>
      <div class="panel stack">
        <TableTitle table={table} />
        {table.tournament && <EventLink id={table.tournament} />}
        {table.tournament ? (
          <ReadyCheck table={watched.table} state={watched.state.value} />
        ) : challenge ? (
          <ChallengeStatus
            challenge={challenge}
            table={watched.table}
            state={watched.state.value}
            presence={watched.presence.value}
          />
        ) : (
          <p id="status" class="note row" role="status">
            <span class="beacon" />
            {free
              ? `Waiting for ${plural(free, "more player")}`
              : "Waiting until everyone is ready"}
          </p>
        )}
        <CastNotice id={watched.table.id} table={table} />
        {asked && (
          <div class="row even">
            <Answers challenge={challenge} />
          </div>
        )}
        {table.delay_ms && !table.casters && (
          <p class="help">
            <Icon name="clock" /> Spectators will see the game {duration(table.delay_ms)} late.
          </p>
        )}
        {visitor && offered.length > 0 && (
          <JoinForm name={name} onName={setName} join={() => sit()} />
        )}
        {!!refusal && (visitor || passing) && (
          <NoSeat
            why={whyNoSeat(refusal, !!invite)}
            rated={table.rated}
            retry={passing ? askAgain : undefined}
          />
        )}
        {(teams ?? [seats.map(({ index }) => index)]).map((members, team) => (
          <div key={members[0]} class="stack">
            <h2 class={teams ? "team" : "sr-only"}>{teams ? `Team ${team + 1}` : "Seats"}</h2>
            <ul class="stack seat-list">
              {seats
                .filter(({ index }) => members.includes(index))
                .map((seat) => (
                  <SeatRow
                    key={seat.index}
                    watched={watched}
                    seat={seat}
                    level={level}
                    challenge={!!challenge}
                    sit={!asked && offered.includes(seat.index) ? () => sit(seat.index) : undefined}
                  />
                ))}
            </ul>
          </div>
        ))}
        {own !== null && <Brought game={table.game} table={watched.table} seat={own} />}
        {creator && (challenge ? open : free > 0) && !table.rated && (
          <Select
            label="Level of the next bot"
            value={level}
            options={BOT_LEVELS}
            onChange={setLevel}
          />
        )}
        <div class="row even">
          {unready && (
            <RequestButton class="primary" action={() => watched.table.ready()}>
              I am ready
            </RequestButton>
          )}
          {(creator || own !== null) && !table.tournament && (
            <RequestButton action={leave}>{creator ? cancel : "Leave the table"}</RequestButton>
          )}
          <a href={`/games/${table.game}`} target="_blank" rel="noopener">
            Read the rules meanwhile
          </a>
        </div>
      </div>
      {table.creator && (open || !challenge) && (
        <section class="panel stack" aria-label="Invite">
          <h2>Invite</h2>
          <InviteLinks watched={watched} invite={visitor && refusal ? undefined : invite} />
        </section>
      )}
      <ChatPanel room={watched.chat} />
    </div>
  );
}

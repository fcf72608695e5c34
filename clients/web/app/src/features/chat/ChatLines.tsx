import { Fragment } from "preact";
import { useState } from "preact/hooks";
import type { Said } from "wyrmhall-client";
import { client, me } from "../../session/client";
import { Icon } from "../../ui/Icon";
import { RequestButton } from "../../ui/RequestButton";
import { ScrollingLog } from "../../ui/ScrollingLog";
import { UserBadge } from "../../ui/UserBadge";
import { mute, PlayerName } from "../people";
import { type ChatRoom, placeOf } from "./ChatRoom";
import { type Room, TITLES } from "./rooms";

const LINES_AT_ONCE = 100;
/** After a silence this long, the time is shown. */
const PAUSE_MS = 10 * 60_000;
const WHEN = { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" } as const;

export function ChatLines({ chat, room }: { chat: ChatRoom; room: Room }) {
  const lines = chat.linesIn(room);
  const [count, setCount] = useState(LINES_AT_ONCE);
  const shown = lines.slice(-count);
  const afterPause = (line: Said, n: number) =>
    Math.abs(line.time - (shown[n - 1]?.time ?? client.now())) > PAUSE_MS;
  return (
    <ScrollingLog label={TITLES[room]}>
      {lines.length > count && (
        <button type="button" class="button small" onClick={() => setCount(count + LINES_AT_ONCE)}>
          Show earlier messages
        </button>
      )}
      {shown.map((line, n) => (
        <Fragment key={`${placeOf(line)} ${line.user.id}`}>
          {afterPause(line, n) && (
            <p class="said-at">{new Date(line.time).toLocaleString(undefined, WHEN)}</p>
          )}
          <Line line={{ ...line, user: { ...line.user, name: chat.nameOf(line.user) } }} />
        </Fragment>
      ))}
    </ScrollingLog>
  );
}

function Line({ line: { user, text, table, organiser } }: { line: Said }) {
  return (
    <p class="said">
      <span class="grow">
        <PlayerName user={user} table={table} /> <UserBadge user={user} />{" "}
        {organiser && <span class="badge gold">organiser</span>} <bdi>{text}</bdi>
      </span>
      {user.id !== me.value?.id && (
        <RequestButton
          class="quiet"
          aria-label={`Mute ${user.name}`}
          action={() => mute(user.id, true)}
        >
          <Icon name="mute" />
        </RequestButton>
      )}
    </p>
  );
}

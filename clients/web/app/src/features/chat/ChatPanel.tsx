import { useEffect, useRef } from "preact/hooks";
import { status } from "../../session/client";
import { classes } from "../../ui/classes";
import { Icon } from "../../ui/Icon";
import { RequestButton } from "../../ui/RequestButton";
import { plural } from "../../ui/words";
import { UnlessMuted } from "../moderation";
import { mute, muted } from "../people";
import { ChatLines } from "./ChatLines";
import type { ChatRoom } from "./ChatRoom";
import { Composer } from "./Composer";
import { hasOrganisers, type Room, TABS, TITLES } from "./rooms";
import { useInView } from "./useInView";
import "./chat.css";

export function ChatPanel({ room: chat }: { room: ChatRoom }) {
  const panel = useRef<HTMLDivElement>(null);
  const inView = useInView(panel);
  const [rooms, current] = [chat.rooms.value, chat.current.value];
  const unread = chat.unreadIn(current);
  useEffect(() => {
    if (inView && unread) chat.markRead(current);
  });
  const waiting = chat.calling();
  const { seat, public: table } = chat.table.state;
  function show() {
    chat.chooseUnread();
    panel.current?.scrollIntoView({ block: "center" });
    panel.current?.focus({ preventScroll: true });
  }
  return (
    <div
      class={classes("panel chat", status.value !== "online" && "cut-off")}
      ref={panel}
      tabIndex={-1}
    >
      <h2 class={rooms.length > 1 ? "sr-only" : undefined}>{TITLES[current]}</h2>
      {rooms.length > 1 && (
        <div class="chat-rooms">
          {rooms.map((room) => (
            <RoomButton key={room} chat={chat} room={room} />
          ))}
        </div>
      )}
      {current === "players" && seat !== null && hasOrganisers(table) && (
        <p class="help">An organiser can read this chat.</p>
      )}
      <ChatLines key={current} chat={chat} room={current} />
      <UnmuteButtons chat={chat} />
      <UnlessMuted>
        <Composer chat={chat} />
      </UnlessMuted>
      {inView === false && waiting > 0 && (
        <button
          type="button"
          class="button primary small chat-call"
          aria-label={plural(waiting, "unread message")}
          onClick={show}
        >
          <Icon name="chat" /> {waiting}
        </button>
      )}
    </div>
  );
}

function RoomButton({ chat, room }: { chat: ChatRoom; room: Room }) {
  const chosen = room === chat.current.value;
  const unread = chosen ? 0 : chat.unreadIn(room);
  return (
    <button
      type="button"
      class="button small"
      aria-pressed={chosen}
      onClick={() => (chat.chosen.value = room)}
    >
      {TABS[room]}{" "}
      {unread > 0 && (
        <span class="badge gold">
          {unread}
          <span class="sr-only"> unread</span>
        </span>
      )}
    </button>
  );
}

function UnmuteButtons({ chat }: { chat: ChatRoom }) {
  return muted.value
    .flatMap((id) => chat.speakers.get(id) ?? [])
    .map((user) => (
      <RequestButton key={user.id} class="small" action={() => mute(user.id, false)}>
        <span>
          Unmute <bdi>{chat.nameOf(user)}</bdi>
        </span>
      </RequestButton>
    ));
}

import { useState } from "preact/hooks";
import { me } from "../../session/client";
import { Icon } from "../../ui/Icon";
import { ScrollingLog } from "../../ui/ScrollingLog";
import { attempt } from "../../ui/toasts";
import { UserBadge } from "../../ui/UserBadge";
import type { ChatRoom } from "./ChatRoom";
import { mute, muted } from "./mutes";
import "./chat.css";

export function ChatPanel({ room, seated }: { room: ChatRoom; seated: boolean }) {
  const [text, setText] = useState("");
  const title = seated ? "Players’ chat" : "Spectators’ chat";
  const hidden = (id: string) => muted.value.includes(id);
  const speakers = new Map(room.lines.value.map(({ user }) => [user.id, user.name]));
  async function send() {
    if (!text.trim()) return;
    setText("");
    await room.say(text).catch((error) => {
      setText(text);
      throw error;
    });
  }
  return (
    <div class="panel chat">
      <h2>{title}</h2>
      <ScrollingLog label={title}>
        {room.lines.value.map(({ user, text, time }) =>
          hidden(user.id) ? null : (
            <p key={`${time} ${user.id} ${text}`} class="said">
              <span class="grow">
                <b>
                  <bdi>{user.name}</bdi>
                </b>{" "}
                <UserBadge user={user} /> <bdi>{text}</bdi>
              </span>
              {user.id !== me.value?.id && (
                <button
                  type="button"
                  class="button quiet square"
                  aria-label={`Mute ${user.name}`}
                  title={`Mute ${user.name}`}
                  onClick={() => attempt(mute(user.id, true))}
                >
                  <Icon name="mute" />
                </button>
              )}
            </p>
          ),
        )}
      </ScrollingLog>
      {[...speakers]
        .filter(([id]) => hidden(id))
        .map(([id, name]) => (
          <button
            type="button"
            key={id}
            class="button small"
            onClick={() => attempt(mute(id, false))}
          >
            Unmute <bdi>{name}</bdi>
          </button>
        ))}
      <form
        class="joined"
        onSubmit={(event) => {
          event.preventDefault();
          attempt(send());
        }}
      >
        <input
          class="input"
          aria-label="Message"
          placeholder="Say something kind"
          maxLength={500}
          autocomplete="off"
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
        <button type="submit" class="button" aria-label="Send">
          <Icon name="send" />
        </button>
      </form>
    </div>
  );
}

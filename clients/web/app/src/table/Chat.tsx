import { useState } from "preact/hooks";
import { Standing } from "../hall/Players";
import { me, mute, muted } from "../session";
import { Icon } from "../ui/Icon";
import { attempt } from "../ui/toasts";
import type { Match } from "./match";
import { Feed } from "./parts";

export function Chat({ match }: { match: Match }) {
  const [text, setText] = useState("");
  const title = match.state.value.seat === null ? "Spectators’ chat" : "Players’ chat";
  const hidden = (id: string) => muted.value.includes(id);
  const speakers = new Map(match.chat.value.map(({ user }) => [user.id, user.name]));
  async function send() {
    if (!text.trim()) return;
    setText("");
    await match.table.chat(text).catch((error) => {
      setText(text);
      throw error;
    });
  }
  return (
    <div class="panel chat">
      <h2>{title}</h2>
      <Feed label={title}>
        {match.chat.value.map(({ user, text, time }) =>
          hidden(user.id) ? null : (
            <p key={`${time} ${user.id} ${text}`} class="said">
              <span class="grow">
                <b>
                  <bdi>{user.name}</bdi>
                </b>{" "}
                <Standing user={user} /> <bdi>{text}</bdi>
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
      </Feed>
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

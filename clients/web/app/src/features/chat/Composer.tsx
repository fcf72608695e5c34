import { useEffect, useRef } from "preact/hooks";
import { status } from "../../session/client";
import { classes } from "../../ui/classes";
import { Icon } from "../../ui/Icon";
import type { ChatRoom } from "./ChatRoom";
import type { Unsent } from "./UnsentLines";

/** The field for a line, under the lines that are waiting or were refused. */
export function Composer({
  chat,
}: {
  chat: Pick<ChatRoom, "current" | "chosen" | "drafts" | "unsent">;
}) {
  const field = useRef<HTMLInputElement>(null);
  const room = chat.current.value;
  const draft = chat.drafts.value[room] ?? "";
  const write = (text: string, into = room) => {
    chat.drafts.value = { ...chat.drafts.value, [into]: text };
  };
  // The panel grows downwards, which would push the field off a phone's screen.
  useEffect(
    () =>
      chat.unsent.lines.subscribe(() =>
        requestAnimationFrame(() => {
          if (document.activeElement !== field.current) return;
          field.current?.scrollIntoView({ block: "nearest" });
        }),
      ),
    [chat],
  );
  function edit(line: Unsent) {
    chat.chosen.value = line.room;
    const into = chat.current.value;
    write(`${chat.drafts.value[into] ?? ""} ${line.text}`.trim(), into);
    chat.unsent.discard(line);
    field.current?.focus();
  }
  function act(action: () => unknown) {
    action();
    field.current?.focus();
  }
  function submit(event: Event) {
    event.preventDefault();
    if (draft.trim()) void chat.unsent.add(room, draft.trim());
    write("");
  }
  return (
    <>
      <ul class="unsent" aria-label="Not yet sent" aria-live="polite">
        {chat.unsent.lines.value.map((line) => (
          <li key={line.key} class={classes(line.failure && "note bad")}>
            {line.room === "team" && <span class="badge">team</span>} <bdi>{line.text}</bdi>
            <p class="unsent-state">{stateOf(line)}</p>
            {line.failure && (
              <div class="row">
                <Action label="Try again" run={() => act(() => chat.unsent.send(line))} />
                <Action label="Edit" run={() => edit(line)} />
                <Action label="Discard" run={() => act(() => chat.unsent.discard(line))} />
              </div>
            )}
          </li>
        ))}
      </ul>
      <form class="joined" onSubmit={submit}>
        <input
          ref={field}
          class="input"
          aria-label={room === "team" ? "Message to your team" : "Message"}
          placeholder={room === "team" ? "Tell your team" : "Say something kind"}
          autocomplete="off"
          enterKeyHint="send"
          value={draft}
          onInput={(event) => write(event.currentTarget.value)}
        />
        <button type="submit" class="button" aria-label="Send">
          <Icon name="send" />
        </button>
      </form>
    </>
  );
}

function stateOf({ failure }: Unsent): string {
  if (failure) return `Not sent. ${failure}`;
  return status.value === "online" ? "Sending…" : "Waiting for the connection…";
}

function Action({ label, run }: { label: string; run(): void }) {
  return (
    <button type="button" class="button small" onClick={run}>
      {label}
    </button>
  );
}

/** Keeps alerts in step with the session and the inbox. */

import { Alerts, type Client } from "wyrmhall-client";
import { inboxItems } from "../../session/inbox";
import { onTv } from "../../session/inGame";
import { choice, closeAlerts, noteRegistered, resume } from "./device";
import { checkForUpdate } from "./updates";

/** With no input for this long, the user may have left the screen. */
const ATTENTION_MS = 3 * 60_000;

let activeAt = Date.now();
for (const name of ["pointerdown", "pointermove", "keydown", "focus"]) {
  addEventListener(name, () => (activeAt = Date.now()), { passive: true });
}

const isLooking = () =>
  !document.hidden && document.hasFocus() && !onTv() && Date.now() - activeAt < ATTENTION_MS;

/** None of this is the user's own doing, so they are not told of a failure. */
const quietly = (work: Promise<unknown>) => void work.catch(() => {});

// Until the inbox has come, it looks empty.
const unloaded = inboxItems.peek();
inboxItems.subscribe((items) => {
  if (items === unloaded || !choice.peek()) return;
  const isUnread = (id: string) => items.some((item) => item.id === id && !item.read);
  quietly(closeAlerts((id) => !!id && !isUnread(id)));
});

export function followAlerts(client: Client): void {
  let isFirst = true;
  client.on("welcome", ({ user }) => {
    if (isFirst) quietly(resume(user));
    isFirst = false;
    // An upgrade ends every socket. Even the first may be of a page that the browser had kept.
    checkForUpdate();
  });
  client.on("user", noteRegistered);
  client.on("push", (push) => {
    if (push.type === "inbox_item" && !push.item.read && isLooking()) {
      quietly(new Alerts(client).seen(push.item.id));
    }
  });
}

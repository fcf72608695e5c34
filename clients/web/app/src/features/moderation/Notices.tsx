/** What a user is shown of their own warnings, renames and mutes, on every page. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Sanction } from "wyrmhall-client";
import { client, lockedOut, me } from "../../session/client";
import { readStored, writeStored } from "../../session/storage";
import { Dialog } from "../../ui/Dialog";
import { Form } from "../../ui/forms";
import { ownMute, sanctions } from "./state";
import { when } from "./words";

/** Closing it only puts it off until the next visit, so a stray tap cannot lose a warning. */
export function UnreadNotice() {
  const [closed, setClosed] = useState<string[]>([]);
  const notice = sanctions.value.find(
    ({ id, kind }) => (kind === "warning" || kind === "rename") && !closed.includes(id),
  );
  if (!notice || lockedOut.value) return null;
  const warned = notice.kind === "warning";
  return (
    <Dialog
      key={notice.id}
      title={warned ? "A warning from the moderators" : "Your name has been changed"}
      onClose={() => setClosed([...closed, notice.id])}
    >
      <Form submit="I understand" action={() => client.acknowledge(notice.id)}>
        {!warned && (
          <p>
            A moderator has changed your name. You are now <bdi>{me.value?.name}</bdi>.
          </p>
        )}
        {notice.reason && (
          <p class="note gold" dir="auto">
            {notice.reason}
          </p>
        )}
        <p class="help">{when(notice.time)}</p>
      </Form>
    </Dialog>
  );
}

/** Shown once for each mute. From then on `UnlessMuted` says it where it matters. */
export function MuteNotice() {
  const [seen, setSeen] = useState(readStored<string>("seenMute"));
  const mute = ownMute.value;
  if (!mute || mute.id === seen || lockedOut.value) return null;
  const close = () => {
    writeStored("seenMute", mute.id);
    setSeen(mute.id);
  };
  return (
    <Dialog title="You are muted" onClose={close}>
      <Form submit="I understand" action={async () => close()}>
        <MuteNote mute={mute} />
        <p>Until then you cannot chat or take a new name. You can still play.</p>
      </Form>
    </Dialog>
  );
}

/** Around a form that the server would refuse to a muted user. They are told why instead. */
export function UnlessMuted({ children }: { children: ComponentChildren }) {
  return ownMute.value ? <MuteNote mute={ownMute.value} /> : children;
}

function MuteNote({ mute: { until, reason } }: { mute: Sanction }) {
  return (
    <p class="note gold">
      A moderator has muted you{until && ` until ${when(until)}`}.{reason && " The reason: "}
      <bdi>{reason}</bdi>
    </p>
  );
}

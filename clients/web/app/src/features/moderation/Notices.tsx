/** What a user is shown of their own warnings, renames and mutes, on every page. */

import { useEffect, useState } from "preact/hooks";
import { client, lockedOut, me } from "../../session/client";
import { readStored, writeStored } from "../../session/storage";
import { Dialog } from "../../ui/Dialog";
import { DismissButton } from "../../ui/DismissButton";
import { Form } from "../../ui/forms";
import { Icon } from "../../ui/Icon";
import { sanctions } from "./state";
import { when } from "./words";

const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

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

/** Once dismissed it stays away, because it covers a part of the table. */
export function MuteBanner() {
  const [hidden, setHidden] = useState(readStored<string>("seenMute"));
  const mute = sanctions.value.find(({ kind }) => kind === "mute");
  useEffect(() => {
    if (!mute?.until) return;
    const left = Math.min(mute.until - client.now(), LONGEST_TIMEOUT_MS);
    const timer = setTimeout(() => setHidden(mute.id), left);
    return () => clearTimeout(timer);
  }, [mute?.id]);
  if (!mute?.until || mute.id === hidden || lockedOut.value) return null;
  const dismiss = () => {
    writeStored("seenMute", mute.id);
    setHidden(mute.id);
  };
  return (
    <div class="banner gold" role="alert">
      <Icon name="mute" />
      <span class="grow">
        A moderator has muted you until {when(mute.until)}. You can still play.
        {mute.reason && " The reason: "}
        <bdi>{mute.reason}</bdi>
      </span>
      <DismissButton onClick={dismiss} />
    </div>
  );
}

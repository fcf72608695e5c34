/** Asks a guest who has never chosen a name for one, in a form that shows them to others. */

import { client, me } from "../../session/client";
import { Input } from "../../ui/forms";
import { TYPED_NAME_LENGTH } from "../../ui/nameFields";
import { ownMute } from "../moderation";

export function GuestName() {
  const user = me.value;
  if (!user || user.name !== `Guest ${user.id.slice(0, 4)}` || ownMute.value) return null;
  return (
    <Input
      label="Your name"
      name="nickname"
      placeholder={user.name}
      maxLength={TYPED_NAME_LENGTH}
      autocomplete="nickname"
    />
  );
}

/** A form's action that first takes the name that was typed into `GuestName`. */
export const afterNaming =
  (action: () => Promise<unknown>) =>
  async ({ nickname }: Record<string, string | undefined>) => {
    if (nickname?.trim()) await client.rename(nickname.trim());
    await action();
  };

/** Brings a guest's games along when they sign in. */

import { signal } from "@preact/signals";
import { type Carried, connect, refused } from "wyrmhall-client";
import { describeError } from "../ui/errors";
import { showToast } from "../ui/toasts";
import { readStored, writeStored } from "./storage";

/** What came along, until the user has read it. */
export const carried = signal<Carried | null>(null);

/** The guest's token stays stored until then, so a closed tab or a lost reply loses nothing. */
export function rememberGuest(token: string | undefined): void {
  writeStored("guest", token);
}

/** For a page that has no session, and so does not know whose token it holds. */
export async function rememberIfGuest(token: string | undefined): Promise<void> {
  if (!token) return;
  const holder = await connect(location.origin, { token }).catch(() => undefined);
  if (holder && !holder.user?.registered) rememberGuest(token);
  holder?.close();
}

export function forgetGuest(): void {
  writeStored("guest", null);
  carried.value = null;
}

/** Run it before the session opens, so that the welcome has the guest's tables and mutes. */
export async function bringGuest(): Promise<void> {
  const [guest, token] = [readStored<string>("guest"), readStored<string>("token")];
  if (!guest || !token || guest === token) return;
  try {
    const heir = await connect(location.origin, { token });
    const reply = await heir.carryOver(guest).finally(() => heir.close());
    if (reply.tables.length || reply.given_up.length || reply.matches) carried.value = reply;
    else forgetGuest();
  } catch (error) {
    if (refused(error, "not_found", "forbidden")) forgetGuest();
    if (refused(error, "not_found")) return;
    const again = readStored("guest") ? " Reload to try again." : "";
    showToast(`Your games as a guest have not come along. ${describeError(error)}${again}`);
  }
}

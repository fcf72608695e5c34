/** E-mail, in a hall with the `mail` feature. A `token` is the last part of a message's link. */

import type { Client } from "./client.js";
import { askOnce } from "./credentials.js";
import { Emitter } from "./emitter.js";
import type { Credentials, MailLink, OwnEmail } from "./generated/protocol.js";

/** Have a reset link sent. The hall does not say whether it knows the name or the address. */
export async function forgotPassword(hall: string, nameOrAddress: string): Promise<void> {
  await askOnce(hall, "forgot_password", { name_or_address: nameOrAddress });
}

/** Set a new password, sign out every device, and get a token to pass to `connect`. */
export function resetPassword(hall: string, token: string, password: string): Promise<Credentials> {
  return askOnce(hall, "reset_password", { token, password });
}

/** Whom a link that confirms or resets is about. It is not used up. */
export function checkMailLink(hall: string, token: string): Promise<MailLink> {
  return askOnce(hall, "check_mail_link", { token });
}

export function confirmEmail(hall: string, token: string): Promise<MailLink> {
  return askOnce(hall, "confirm_email", { token });
}

export async function unsubscribe(hall: string, token: string): Promise<void> {
  await askOnce(hall, "unsubscribe", { token });
}

export interface MailEvents {
  /** The address or the setting may have changed, here or elsewhere. `get` says how. */
  change: [];
}

/** The connected user's address. Each method resolves with it as it then is. */
export class Mail extends Emitter<MailEvents> {
  constructor(private readonly client: Client) {
    super();
    client.on("welcome", () => this.emit("change"));
    client.on("push", ({ type }) => type === "email_changed" && this.emit("change"));
  }

  get(): Promise<OwnEmail> {
    return this.client.request("get_email", {});
  }

  /** The address is `pending` until the link that is sent to it has been used. */
  setAddress(address: string, password: string): Promise<OwnEmail> {
    return this.client.request("set_email", { address, password });
  }

  removeAddress(password: string): Promise<OwnEmail> {
    return this.client.request("remove_email", { password });
  }

  setDigest(on: boolean): Promise<OwnEmail> {
    return this.client.request("set_digest", { on });
  }
}

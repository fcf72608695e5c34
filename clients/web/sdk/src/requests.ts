import { Emitter } from "./emitter.js";
import type * as wire from "./generated/protocol.js";
import type { Fields, RequestType } from "./socket.js";

/** The methods of `Client` that send one request and keep no state. */
export abstract class Requests<
  Events extends Record<keyof Events, unknown[]>,
> extends Emitter<Events> {
  abstract request<Type extends Exclude<RequestType, "hello">>(
    type: Type,
    fields: Fields<Type>,
  ): Promise<wire.Replies[Type]>;

  /** The user's unfinished tables as they are now, newest first. */
  async myTables(): Promise<wire.OwnListing[]> {
    return (await this.request("my_tables", {})).tables;
  }

  async online(users: string[]): Promise<string[]> {
    return (await this.request("online", { users })).online;
  }

  async mute(user: string, muted = true): Promise<void> {
    await this.request("mute", { user, muted });
  }

  /** Report a user to the moderators. With a `table`, its chat and match are attached. */
  async report(
    user: string,
    reason: Fields<"report">["reason"],
    fields: Pick<Fields<"report">, "table" | "text"> = {},
  ): Promise<void> {
    await this.request("report", { user, reason, ...fields });
  }

  /** Confirm that the user has read a warning, or the reason for a rename. */
  async acknowledge(sanction: string): Promise<void> {
    await this.request("acknowledge", { sanction });
  }

  /** Keep a user, given by id or registered name, away from you. */
  async block(user: string, blocked = true): Promise<void> {
    await this.request("block", { user, blocked });
  }

  async listBlocks(): Promise<wire.User[]> {
    return (await this.request("list_blocks", {})).users;
  }

  async changePassword(password: string, newPassword: string): Promise<void> {
    await this.request("change_password", { password, new_password: newPassword });
  }

  transferCode(): Promise<wire.Code> {
    return this.request("transfer_code", {});
  }

  /** Take over the tables and history of the guest with this token, who then ends. */
  carryOver(token: string): Promise<wire.Carried> {
    return this.request("carry_over", { token });
  }

  botToken(name: string): Promise<wire.Credentials> {
    return this.request("bot_token", { name });
  }

  async revokeBot(name: string): Promise<void> {
    await this.request("revoke_bot", { name });
  }

  async listBots(): Promise<wire.User[]> {
    return (await this.request("list_bots", {})).bots;
  }
}

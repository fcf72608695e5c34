import { type Api, type Page, userPart } from "./api.js";
import type { Client } from "./client.js";
import type * as wire from "./generated/protocol.js";
import type { Fields } from "./socket.js";

export { ClanChat, type ClanChatEvents } from "./clan-chat.js";

/** The HTTP routes of clans. */
export class ClanApi {
  constructor(private readonly api: Api) {}

  /** The largest first, or those with a word in their name that starts like `search`. */
  list(query: Page & { search?: string } = {}): Promise<wire.ClanList> {
    return this.api.json("/api/clans", { ...query });
  }

  get(clan: string): Promise<wire.Clan> {
    return this.api.json(`/api/clans/${encodeURIComponent(clan)}`);
  }

  of(user: string): Promise<wire.UsersClan> {
    return this.api.json(`/api/users/${userPart(user)}/clan`);
  }
}

/** The requests of clans. A `clan` is an id, and a `user` is an id or a registered name. */
export class Clans {
  constructor(private readonly client: Client) {}

  /** Resolves with the clan's id. */
  async create(fields: Fields<"clan_create">): Promise<string> {
    return (await this.client.request("clan_create", fields)).clan;
  }

  async edit(clan: string, fields: Omit<Fields<"clan_edit">, "clan">): Promise<void> {
    await this.client.request("clan_edit", { ...fields, clan });
  }

  async close(clan: string): Promise<void> {
    await this.client.request("clan_close", { clan });
  }

  /** The clan, with what your place in it lets you see. */
  get(clan: string): Promise<wire.ClanView> {
    return this.client.request("clan", { clan });
  }

  mine(): Promise<wire.OwnClan> {
    return this.client.request("my_clan", {});
  }

  /** Hear when your clan, or your place in one, may have changed. Returns how to stop. */
  onChange(listener: () => void): () => void {
    const stops = [
      this.client.on("welcome", listener),
      this.client.on("push", (push) => push.type === "clan_changed" && listener()),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }

  async join(clan: string, message?: string): Promise<wire.ClanJoined["status"]> {
    return (await this.client.request("clan_join", { clan, message })).status;
  }

  /** Leave, or withdraw your request. An owner may name who takes over. */
  async leave(clan: string, successor?: string): Promise<void> {
    await this.client.request("clan_leave", { clan, successor });
  }

  async answer(clan: string, user: string, accept: boolean): Promise<void> {
    await this.client.request("clan_answer", { clan, user, accept });
  }

  /** The role `owner` hands the clan over. */
  async setRole(clan: string, user: string, role: wire.ClanMember["role"]): Promise<void> {
    await this.client.request("clan_set_role", { clan, user, role });
  }

  async remove(clan: string, user: string): Promise<void> {
    await this.client.request("clan_remove", { clan, user });
  }

  async ban(clan: string, user: string, banned = true): Promise<void> {
    await this.client.request("clan_ban", { clan, user, banned });
  }

  /** Report a clan, or a `line` of its chat, to the moderators. */
  async report(clan: string, fields: Omit<Fields<"clan_report">, "clan">): Promise<void> {
    await this.client.request("clan_report", { ...fields, clan });
  }
}

import { parseAddress } from "./address.js";
import { Api } from "./api.js";
import type { Client } from "./client.js";
import { Emitter } from "./emitter.js";
import type * as wire from "./generated/protocol.js";
import { ignore } from "./link.js";
import type { Fields } from "./socket.js";

export interface DeskEvents {
  change: [desk: wire.Desk];
}

/** The user's desk, kept up to date. Their first one makes the desk and its overlay's key. */
export class CasterDesk extends Emitter<DeskEvents> {
  /** Null until the server has answered. */
  desk: wire.Desk | null = null;

  constructor(private readonly client: Client) {
    super();
    const catchUp = () => void this.get().catch(ignore);
    if (client.status === "online") catchUp();
    client.on("welcome", catchUp);
    client.on("push", (push) => {
      if (push.type === "desk_changed" && push.version > (this.desk?.version ?? 0)) catchUp();
    });
  }

  /** Ask again. No push says that a new password has ended the key. */
  async get(): Promise<wire.Desk> {
    return this.take(await this.client.request("desk", {}));
  }

  /** Show a table, with its tournament if it has one. With no table, show a holding card. */
  async show(fields: Fields<"desk_show">): Promise<wire.Desk> {
    return this.take(await this.client.request("desk_show", fields));
  }

  /** Hold the table that is shown `by` steps from an entry, or with no `seq` follow it. */
  async seek(table: string, seq?: number, by?: number): Promise<wire.Desk> {
    return this.take(await this.client.request("desk_seek", { table, seq, by }));
  }

  async set(parts: Fields<"desk_set">): Promise<wire.Desk> {
    return this.take(await this.client.request("desk_set", parts));
  }

  /** Replace the overlay's key, and end the streams that use it. */
  async revoke(): Promise<wire.Desk> {
    const { key } = this.desk ?? (await this.get());
    return this.take(await this.client.request("desk_revoke", { old: key }));
  }

  /** Replies may overtake each other. */
  private take(desk: wire.Desk): wire.Desk {
    if (this.desk && this.desk.version >= desk.version) return this.desk;
    this.desk = desk;
    this.emit("change", desk);
    return desk;
  }
}

export type OverlayMessage = wire.Scene | wire.Snapshot | wire.Patch;

/** The page for streaming software. The key is in the fragment, which reaches no server's log. */
export function overlayLink(address: string, key: string): string {
  return `${parseAddress(address).http}/overlay#${key}`;
}

/** What a desk shows, until the server ends the stream or `signal` aborts it. */
export function overlayStream(address: string, key: string, signal?: AbortSignal) {
  const api = new Api(address, () => key);
  return api.events("/api/overlay/stream", signal) as AsyncGenerator<OverlayMessage>;
}

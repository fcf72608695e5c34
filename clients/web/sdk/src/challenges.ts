import type { Client } from "./client.js";
import { Emitter } from "./emitter.js";
import type * as wire from "./generated/protocol.js";
import { ignore } from "./link.js";
import { randomText } from "./randomness.js";
import type { Fields } from "./socket.js";
import type { Table } from "./table.js";

export type DeclineReason = NonNullable<Fields<"decline">["reason"]>;

export interface ChallengeEvents {
  change: [open: readonly wire.OpenChallenge[]];
}

/** A user's open challenges, kept up to date. Each has the id of its table. */
export class Challenges extends Emitter<ChallengeEvents> {
  /** Those that the user has made, been sent or accepted, newest first. */
  open: readonly wire.OpenChallenge[] = [];
  /** Counts the requests for the list, of which only the last is believed. */
  private asked = 0;

  constructor(private readonly client: Client) {
    super();
    const catchUp = () => this.refresh().catch(ignore);
    if (client.status === "online") catchUp();
    client.on("welcome", catchUp);
    client.on("push", (push) => {
      if (push.type === "challenge_changed" && !push.open) this.drop(push.challenge);
      // An item is stored, and so makes up for a `challenge_changed` that was lost.
      const news = push.type === "inbox_item" && push.item.challenge !== undefined;
      if (news || push.type === "challenge_changed") catchUp();
    });
  }

  /** Those that await the user's answer. */
  get incoming(): wire.OpenChallenge[] {
    const me = this.client.user?.id;
    return this.open.filter(({ invited }) => invited.some((i) => i.user.id === me && !i.answer));
  }

  /** It resolves at once. The table is aborted if everyone declines or nobody answers in time. */
  async send(fields: Fields<"challenge">): Promise<Table> {
    const key = fields.key ?? randomText();
    const reply = await this.client.request("challenge", { ...fields, key });
    const table = await this.client.watch(reply.table);
    table.invite = reply.invite;
    await Promise.all([table.readying, this.refresh().catch(ignore)]);
    return table;
  }

  async accept(challenge: string): Promise<Table> {
    const watched = this.client.tables.has(challenge);
    // Entropy protects a deal only if it is sent after the seed hash has been seen.
    const table = await this.client.watch(challenge);
    try {
      await table.sitBy(({ entropy }) => this.client.request("accept", { challenge, entropy }));
    } catch (error) {
      if (!watched) void table.unwatch();
      throw error;
    }
    return table;
  }

  async decline(challenge: string, reason?: DeclineReason): Promise<void> {
    await this.client.request("decline", { challenge, reason });
    this.drop(challenge);
  }

  async withdraw(challenge: string): Promise<void> {
    await this.client.request("withdraw", { challenge });
    this.drop(challenge);
  }

  /** The seats that would win or lose together. The challenger's is seat 0. */
  async teams(fields: Fields<"list_teams">): Promise<number[][]> {
    return (await this.client.request("list_teams", fields)).teams;
  }

  private async refresh(): Promise<void> {
    const asked = ++this.asked;
    const { challenges } = await this.client.request("list_challenges", {});
    if (asked === this.asked) this.set(challenges);
  }

  private drop(challenge: string): void {
    this.set(this.open.filter(({ id }) => id !== challenge));
  }

  private set(open: readonly wire.OpenChallenge[]): void {
    this.open = open;
    this.emit("change", open);
  }
}

import type { Client } from "./client.js";
import { Emitter } from "./emitter.js";
import { FollowedTournament } from "./followed-tournament.js";
import type * as wire from "./generated/protocol.js";
import { ignore } from "./link.js";
import { Reread } from "./reread.js";
import { isSlow } from "./slow-clock.js";
import type { Fields } from "./socket.js";
import type { Table } from "./table.js";

export { type FollowedEvents, FollowedTournament } from "./followed-tournament.js";
export * from "./tournament-api.js";

export interface TournamentEvents {
  change: [entries: readonly wire.OwnEntry[]];
  /** A tournament seated the user at a live table, now or while this client was not connected. */
  matched: [table: Table];
}

/** The user's part in tournaments, kept up to date. Make one for a client. */
export class Tournaments extends Emitter<TournamentEvents> {
  /** The unfinished tournaments that the user has entered, organises or casts. */
  entries: readonly wire.OwnEntry[] = [];
  private readonly copy: Reread<wire.OwnEntries>;
  /** The latest table of each tournament that has been announced, or needs no announcing. */
  private readonly known = new Map<string, string>();
  private readonly followed = new Set<FollowedTournament>();

  constructor(private readonly client: Client) {
    super();
    client.calls.ignore();
    client.on("matched", (table) => this.announce(table));
    const read = () => client.request("my_tournaments", {});
    this.copy = new Reread(client, "tournaments_changed", read, ({ entries }) => {
      this.entries = entries;
      this.emit("change", entries);
      this.findTables().catch(ignore);
    });
  }

  /** Enter, or come back. Resolves with the entrant's number. */
  async join(
    tournament: string,
    fields: Omit<Fields<"tournament_join">, "tournament"> = {},
  ): Promise<number> {
    const { entrant } = await this.client.request("tournament_join", { ...fields, tournament });
    await this.copy.now();
    return entrant;
  }

  /** Be paired no more. A game that has begun goes on. */
  async withdraw(tournament: string): Promise<void> {
    await this.client.request("tournament_withdraw", { tournament });
    await this.copy.now();
  }

  /** Say that the user is here for a live game that has a window of days. */
  async checkIn(tournament: string): Promise<void> {
    await this.client.request("tournament_check_in", { tournament });
  }

  /** Suggest a time for such a game, or agree to one by naming it. */
  async suggest(tournament: string, at: number): Promise<void> {
    await this.client.request("tournament_suggest", { tournament, at });
  }

  /** The unfinished clan matches of the user's clan, and then its latest ones. */
  async clanBattles(): Promise<wire.TournamentSummary[]> {
    return (await this.client.request("clan_battles", {})).tournaments;
  }

  /** Keep a copy of a tournament. Each call gives its own, which its caller must `stop`. */
  async follow(tournament: string): Promise<FollowedTournament> {
    const followed: FollowedTournament = new FollowedTournament(this.client, tournament, () => {
      queueMicrotask(() => this.release(followed));
    });
    this.followed.add(followed);
    await followed.opened;
    return followed;
  }

  private release(followed: FollowedTournament): void {
    this.followed.delete(followed);
    const shared = [...this.followed].some(({ id }) => id === followed.id);
    // A lost socket stops following anyway.
    if (shared || this.client.status !== "online") return;
    const fields = { tournament: followed.id, follow: false };
    this.client.request("tournament_follow", fields).catch(ignore);
  }

  /** Watch the tables whose `matched` this client did not get. */
  private async findTables(): Promise<void> {
    const isNew = (tournament: string, table?: string) =>
      table !== undefined && this.known.get(tournament) !== table;
    if (!this.entries.some(({ tournament, table }) => isNew(tournament.id, table))) return;
    for (const { id, tournament, clock } of await this.client.myTables()) {
      const wanted = this.entries.some(({ table }) => table === id);
      if (!tournament || !wanted || !isNew(tournament, id)) continue;
      // Whoever watches a game over days is not told of their turn.
      if (isSlow(clock)) this.known.set(tournament, id);
      // A page that shows the spectators' view of it is left alone.
      else if (!this.client.tables.get(id)?.view) this.announce(await this.client.watch(id));
    }
  }

  private announce(table: Table): void {
    const { tournament } = table.state.public;
    if (!tournament || this.known.get(tournament) === table.id) return;
    this.known.set(tournament, table.id);
    this.emit("matched", table);
  }
}

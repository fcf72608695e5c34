import { parseAddress } from "./address.js";
import { Api } from "./api.js";
import { Calls } from "./calls.js";
import { Closed, type Refusal, refused } from "./errors.js";
import type * as wire from "./generated/protocol.js";
import { type ConnectionStatus, ignore, Link, type LinkOptions } from "./link.js";
import { findMatch } from "./matching.js";
import { Queueing, type Ticket } from "./queueing.js";
import { randomText } from "./randomness.js";
import { Requests } from "./requests.js";
import type { Fields, RequestType } from "./socket.js";
import type { AnyGame, Shapes } from "./state.js";
import type { Table, TableOptions, WatchOptions } from "./table.js";
import { Watchlist } from "./watchlist.js";

export interface ClientOptions extends LinkOptions, TableOptions {}

export interface ClientEvents {
  status: [status: ConnectionStatus, error: Error | null];
  /** The answer to each `hello`: keep its token to come back as the same user. */
  welcome: [welcome: wire.Welcome];
  user: [user: wire.User];
  /** The queue or a tournament seated you. If the queue's ready check fails, `requeued` follows. */
  matched: [table: Table];
  requeued: [push: wire.Requeued];
  /** `Client.ticket` or `ticketWaitsUntil` changed. With an error, the server refused it. */
  ticket: [ticket: Ticket | null, error?: Error];
  lobby: [feed: wire.LobbyFeed];
  tv: [featured: wire.Featured];
  /** The user was changed by someone else, or on another socket. `user` comes first. */
  renamed: [user: wire.User];
  notice: [notice: wire.Notice];
  /** The user's sanctions or role changed. A ban comes just before the client closes. */
  moderation: [news: wire.Moderated];
  /** Every push, after the client has acted on it. */
  push: [push: wire.Pushes[keyof wire.Pushes]];
  /** `Client.trouble` changed. */
  trouble: [trouble: Refusal | null];
}

/** Connect, and wait for the welcome. Unlike `new Client`, it gives up if the first try fails. */
export function connect(address: string, options?: ClientOptions): Promise<Client> {
  return new Promise((resolve, reject) => {
    const client = new Client(address, options);
    const stop = client.on("status", (_, error) => {
      stop();
      if (!error) return resolve(client);
      client.close();
      reject(error);
    });
  });
}

/** One user's connection. It connects at once, keeps trying, and holds requests until it can. */
export class Client extends Requests<ClientEvents> {
  readonly api: Api;
  /** Null until the first welcome. */
  user: wire.User | null = null;
  /** The answer to the latest `hello`. */
  welcome: wire.Welcome | null = null;
  /** The user's unread warnings and renames, and any mute or ban. */
  sanctions: wire.Sanction[] = [];
  /** @internal */
  readonly calls = new Calls();
  private readonly link: Link;
  private readonly watchlist: Watchlist;
  private readonly queueing: Queueing;
  private readonly channels = new Set<string>();
  private followsLobby = false;

  constructor(address: string, options: ClientOptions = {}) {
    super();
    this.api = new Api(address, () => this.token);
    this.link = new Link(parseAddress(address).socket, options, {
      welcome: (welcome) => this.restore(welcome),
      push: (message) => this.receive(message as unknown as wire.Pushes[keyof wire.Pushes]),
      status: (status, error) => {
        if (status === "closed" && error) this.watchlist.close(error);
        this.emit("status", status, error);
      },
      trouble: (trouble) => this.emit("trouble", trouble),
    });
    this.watchlist = new Watchlist(this.link, this.api, options);
    this.queueing = new Queueing(this.link, this.watchlist, {
      ticket: (...change) => this.emit("ticket", ...change),
      matched: (table) => {
        this.calls.add(table);
        this.emit("matched", table);
      },
    });
  }

  /** What this client is waiting for in the queue. */
  get ticket(): Ticket | null {
    return this.queueing.ticket;
  }

  /** Until this time of the server's, missed ready checks keep the ticket from being matched. */
  get ticketWaitsUntil(): number | null {
    return this.queueing.waitsUntil;
  }

  get status(): ConnectionStatus {
    return this.link.status;
  }

  /** Why the client is not online. */
  get error(): Error | null {
    return this.link.error;
  }

  /** Why the server keeps refusing a request that is still being sent again. */
  get trouble(): Refusal | null {
    return this.link.trouble;
  }

  get token(): string | undefined {
    return this.link.token;
  }

  /** The watched tables, by id. */
  get tables(): ReadonlyMap<string, Table> {
    return this.watchlist.tables;
  }

  /** The round trip of the latest `ping`. */
  get latencyMs(): number | null {
    return this.link.heartbeat.roundTrip;
  }

  /** The server's time, in epoch milliseconds. */
  now(): number {
    return Date.now() + this.link.heartbeat.offset;
  }

  /** The last `seq` that the server has for each watched table, by the table's id. */
  async lastSeqs(): Promise<Record<string, number>> {
    return (await this.link.request("ping", {})).seqs ?? {};
  }

  /** Check the link now, or if it is down, try again without waiting. */
  wake(): void {
    this.link.wake();
  }

  close(): void {
    this.link.close();
  }

  /** Send any request of the protocol. It is resent if that is safe. */
  request<Type extends Exclude<RequestType, "hello">>(
    type: Type,
    fields: Fields<Type>,
  ): Promise<wire.Replies[Type]> {
    return this.link.request(type, fields);
  }

  async create<Game extends Shapes = AnyGame>(
    fields: Omit<Fields<"create">, "options"> & { options?: Partial<Game["options"]> | null },
  ): Promise<Table<Game>> {
    const options = fields.options as Fields<"create">["options"];
    const key = fields.key ?? randomText();
    // A table of one is dealt as its player sits down, so they must bring entropy with `join`.
    const alone = fields.sit !== false && fields.seats === 1 && !fields.reserved;
    const sit = alone ? false : fields.sit;
    const reply = await this.request("create", { ...fields, options, key, sit });
    const table = await this.watchlist.open<Game>(reply.table);
    table.invite = reply.invite;
    if (alone) await table.sit();
    // The entropy must be in before the caller invites whoever fills the table.
    await table.readying;
    return table;
  }

  async join<Game extends Shapes = AnyGame>(
    id: string,
    fields: Omit<Fields<"join">, "table"> = {},
  ): Promise<Table<Game>> {
    const watched = this.tables.has(id);
    // Entropy protects a deal only if it is sent after the seed hash has been seen.
    const table = await this.watch<Game>(id);
    try {
      await table.sit(fields);
    } catch (error) {
      if (!watched) void table.unwatch();
      throw error;
    }
    return table;
  }

  /**
   * Watch from your seat if you have one, or else as a spectator. One id gives one `Table`, which
   * closes if the other view is asked for.
   */
  watch<Game extends Shapes = AnyGame>(id: string, options?: WatchOptions): Promise<Table<Game>> {
    return this.watchlist.open(id, options?.view);
  }

  /** Enter the queue, and stay in it across reconnects. The table comes as a `matched` event. */
  queue(fields: Ticket): Promise<void> {
    return this.queueing.enter(fields);
  }

  /** Leave the queue. Resolves with the table if the ticket had been matched already. */
  async unqueue(): Promise<Table | null> {
    this.queueing.forget();
    const { table } = await this.request("unqueue", {});
    return table ? this.watch(table) : null;
  }

  /** Queue, and resolve with a table whose game has started. */
  async match<Game extends Shapes = AnyGame>(ticket: Ticket): Promise<Table<Game>> {
    return (await findMatch(this, this.queueing, ticket)) as unknown as Table<Game>;
  }

  /** Start or stop the `lobby` events. */
  async followLobby(follow = true): Promise<void> {
    this.followsLobby = follow;
    await this.request("lobby", { follow });
  }

  /** Start or stop a game's `tv` events. */
  async followTv(game: string, follow = true): Promise<void> {
    await this.request("tv", { game, follow });
    if (follow) this.channels.add(game);
    else this.channels.delete(game);
  }

  async rename(name: string): Promise<wire.User> {
    return this.setUser((await this.request("rename", { name })).user);
  }

  async register(name: string, password: string): Promise<wire.User> {
    return this.setUser((await this.request("register", { name, password })).user);
  }

  /** Revoke this token, or all of the user's, and close. */
  async logout(everywhere = false): Promise<void> {
    await this.revokeAndClose(() => this.request("logout", { everywhere }));
  }

  async deleteAccount(password?: string): Promise<void> {
    await this.revokeAndClose(() => this.request("delete_account", { password }));
  }

  /** Make a request that revokes this client's token. Losing the token counts as its reply. */
  private async revokeAndClose(request: () => Promise<unknown>): Promise<void> {
    const sent = this.status === "online";
    try {
      await request();
    } catch (error) {
      // Close 4001 may arrive before the reply. If the socket broke, the next `hello` is refused.
      const closed = error instanceof Closed && error.closeCode === 4001;
      if (!closed && !(sent && refused(error, "unauthorized"))) throw error;
    }
    this.close();
  }

  private receive(push: wire.Pushes[keyof wire.Pushes]): void {
    this.queueing.receive(push);
    switch (push.type) {
      case "requeued":
        this.emit("requeued", push);
        break;
      case "user":
        this.setUser(push.user);
        this.emit("renamed", push.user);
        break;
      case "lobby":
        this.emit("lobby", push);
        break;
      case "tv":
        this.emit("tv", push);
        break;
      case "notice":
        this.emit("notice", push);
        break;
      case "moderation":
        this.sanctions = push.sanctions;
        if (this.user) this.setUser(push.user);
        this.emit("moderation", push);
        break;
      case "snapshot":
      case "patch":
      case "absence":
      case "standing":
      case "presence":
      case "chat":
      case "chat_missed":
      case "rematch":
      case "rematch_ended":
        this.watchlist.receive(push);
    }
    this.emit("push", push);
  }

  /** Restore the watches, feeds and queue ticket on a new socket. */
  private restore(welcome: wire.Welcome): void {
    const before = this.welcome?.tables ?? welcome.tables;
    const unknown = this.watchlist.unseen(welcome.tables).filter((id) => !before.includes(id));
    this.welcome = welcome;
    this.sanctions = welcome.sanctions ?? [];
    this.watchlist.resume();
    if (this.followsLobby) this.link.request("lobby", {}, true).catch(ignore);
    for (const game of this.channels) this.link.request("tv", { game }, true).catch(ignore);
    void this.queueing.resume(unknown);
    this.setUser(welcome.user);
    this.emit("welcome", welcome);
  }

  private setUser(user: wire.User): wire.User {
    this.user = user;
    this.emit("user", user);
    return user;
  }
}

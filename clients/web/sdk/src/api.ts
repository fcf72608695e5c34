import { parseAddress } from "./address.js";
import { ConnectionLost } from "./errors.js";
import { type ExportedMatch, exportedMatches, type MatchQuery } from "./exports.js";
import type * as wire from "./generated/protocol.js";
import { accepted, linesOf } from "./responses.js";

export interface Page {
  limit?: number;
  /** The `next` of the page before. */
  after?: string;
}

export type StreamMessage = wire.Pushes[keyof wire.Pushes];

type Query = Record<string, string | number | undefined>;

const part = encodeURIComponent;
/** Browsers and proxies resolve ".." in a path, even escaped. A space in a name changes nothing. */
export const userPart = (user: string) => part(user.replace(/(^|\/)\.\.?(?=\/|$)/g, "$& "));

/** The HTTP routes. They need no socket, and a hall with a closed API needs the token. */
export class Api {
  readonly url: string;

  constructor(
    address: string,
    private readonly token: () => string | undefined = () => undefined,
  ) {
    this.url = parseAddress(address).http;
  }

  health(): Promise<wire.Health> {
    return this.json("/healthz");
  }

  /** Resolves whether or not the node is ready: see `ok`. */
  async readiness(): Promise<wire.Health> {
    const response = await this.fetch("/readyz");
    return (response.status === 503 ? response : await accepted(response)).json();
  }

  async metrics(): Promise<string> {
    return (await accepted(await this.fetch("/metrics"))).text();
  }

  server(): Promise<wire.ServerInfo> {
    return this.json("/api/server");
  }

  async games(): Promise<wire.GameInfo[]> {
    return (await this.catalogue()).games;
  }

  /** The games on offer, and those that are installed but `withheld`. */
  catalogue(): Promise<wire.Games> {
    return this.json("/api/games");
  }

  gameSchema(game: string): Promise<Record<string, unknown>> {
    return this.json(`/api/games/${part(game)}/schema`);
  }

  tables(
    query: Page & { game?: string; status?: "waiting" | "playing" | "finished" } = {},
  ): Promise<wire.Tables> {
    return this.json("/api/tables", { ...query });
  }

  table(table: string): Promise<wire.Listing> {
    return this.json(`/api/tables/${part(table)}`);
  }

  replay(table: string): Promise<wire.Replay> {
    return this.json(`/api/tables/${part(table)}/replay`);
  }

  /** The same, as the file that the server wrote. */
  downloadReplay(table: string): Promise<Blob> {
    return this.file(`/api/tables/${part(table)}/replay`);
  }

  /**
   * Step through them with `fromSnapshot` and `applyPatch`. A caster also gets a running table's
   * open view, as far as its delay has released.
   */
  frames(
    table: string,
    view?: number | "spectator" | "open",
    since?: number,
  ): Promise<wire.Frames> {
    return this.json(`/api/tables/${part(table)}/frames`, { view, since });
  }

  /** A spectator's messages, until the server ends the stream or `signal` aborts it. */
  stream(table: string, signal?: AbortSignal): AsyncGenerator<StreamMessage> {
    return this.events(`/api/tables/${part(table)}/stream`, signal);
  }

  tvStream(game: string, signal?: AbortSignal): AsyncGenerator<StreamMessage> {
    return this.events(`/api/tv/${part(game)}/stream`, signal);
  }

  profile(user: string): Promise<wire.Profile> {
    return this.json(`/api/users/${userPart(user)}`);
  }

  history(user: string, query: Page & { game?: string } = {}): Promise<wire.History> {
    return this.json(`/api/users/${userPart(user)}/history`, { ...query });
  }

  /** A user's rating after each rated match, by game. */
  async ratingHistory(user: string): Promise<wire.RatingHistory["games"]> {
    return (await this.json<wire.RatingHistory>(`/api/users/${userPart(user)}/ratings`)).games;
  }

  /** The best people at a game, or with `bots` the best bot accounts. */
  leaderboard(game: string, limit?: number, { bots = false } = {}): Promise<wire.Leaderboard> {
    return this.json(`/api/leaderboards/${part(game)}`, { limit, bots: bots ? "true" : undefined });
  }

  /** A game's ladder of bot accounts, with the house bots' marks. */
  ladder(game: string): Promise<wire.Ladder> {
    return this.json(`/api/ladders/${part(game)}`);
  }

  /** Every finished public match. It waits out the rate limit, and goes on after a break. */
  matches(wanted: MatchQuery = {}, signal?: AbortSignal): AsyncGenerator<ExportedMatch> {
    const query = { ...wanted, rated: wanted.rated?.toString() };
    const getPage = async (after?: string) =>
      accepted(await this.fetch("/api/matches", { ...query, after }, { signal }));
    return exportedMatches(getPage, wanted.after, signal);
  }

  /** What a match did to each seat's rating. It is empty until the match has been rated. */
  async matchRatings(table: string): Promise<wire.RatedSeat[]> {
    return (await this.json<wire.MatchRatings>(`/api/tables/${part(table)}/ratings`)).seats;
  }

  /** All that the server keeps about the token's user, as a JSON file. It holds a `UserData`. */
  downloadData(): Promise<Blob> {
    return this.file("/api/account/data");
  }

  asyncapi(): Promise<Record<string, unknown>> {
    return this.json("/api/spec/asyncapi.json");
  }

  schema(): Promise<Record<string, unknown>> {
    return this.json("/api/spec/schema.json");
  }

  openapi(): Promise<Record<string, unknown>> {
    return this.json("/api/spec/openapi.json");
  }

  /** Any route's body. */
  async json<Body>(path: string, query?: Query): Promise<Body> {
    return (await accepted(await this.fetch(path, query))).json();
  }

  /** Any route's body, as a file. */
  async file(path: string, query?: Query): Promise<Blob> {
    return (await accepted(await this.fetch(path, query))).blob().catch((cause) => {
      throw new ConnectionLost("the download was cut short", { cause });
    });
  }

  /** A route's full address. It holds no token. */
  address(path: string, query: Query = {}): string {
    const url = new URL(this.url + path);
    for (const [name, value] of Object.entries(query)) {
      if (value !== undefined) url.searchParams.set(name, String(value));
    }
    return url.href;
  }

  private async fetch(path: string, query?: Query, init?: RequestInit): Promise<Response> {
    const url = this.address(path, query);
    const token = this.token();
    const headers = token ? { authorization: `Bearer ${token}` } : undefined;
    try {
      return await fetch(url, { ...init, headers });
    } catch (cause) {
      if (init?.signal?.aborted) throw cause;
      throw new ConnectionLost(`cannot reach ${this.url}`, { cause });
    }
  }

  /** Any route's Server-Sent Events. They come through `fetch`, since Node has no EventSource. */
  async *events(path: string, signal?: AbortSignal): AsyncGenerator<StreamMessage> {
    for await (const line of linesOf(await accepted(await this.fetch(path, {}, { signal })))) {
      if (line.startsWith("data:")) yield JSON.parse(line.slice(5));
    }
  }
}

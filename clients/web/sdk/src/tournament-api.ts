import { type Api, type Page, userPart } from "./api.js";
import type * as wire from "./generated/protocol.js";

export interface TournamentFilter {
  game?: string;
  /** Only this clan's events and battles. */
  clan?: string;
}

export interface GameFilter {
  round?: number;
  entrant?: number;
}

/** A file of the server's. A hall with a closed API refuses `address`, which holds no token. */
export interface ServedFile {
  address: string;
  download(): Promise<Blob>;
}

const pathOf = (tournament: string) => `/api/tournaments/${encodeURIComponent(tournament)}`;

/** The HTTP routes of tournaments. */
export class TournamentApi {
  constructor(private readonly api: Api) {}

  /** Running and coming ones, soonest first, or past ones, latest first. */
  list(
    query: Page & TournamentFilter & { status?: "finished" } = {},
  ): Promise<wire.TournamentPage> {
    return this.api.json("/api/tournaments", { ...query });
  }

  /** With `round` or `entrant`, it has only those games. */
  get(id: string, query: GameFilter = {}): Promise<wire.Tournament> {
    return this.api.json(pathOf(id), { ...query });
  }

  trophies(user: string, query: Page = {}): Promise<wire.Trophies> {
    return this.api.json(`/api/users/${userPart(user)}/trophies`, { ...query });
  }

  /** A clan's table for a quarter such as `2027-1`, by default the current one. */
  season(clan: string, season?: string): Promise<wire.Season> {
    return this.api.json(`/api/clans/${encodeURIComponent(clan)}/season`, { season });
  }

  /** Public tournaments, as an iCalendar to subscribe to. */
  calendar(filter: TournamentFilter = {}): ServedFile {
    return this.served("/api/tournaments.ics", { ...filter });
  }

  /** One tournament, as an iCalendar. */
  date(id: string): ServedFile {
    return this.served(`${pathOf(id)}/event.ics`);
  }

  standingsCsv(id: string): ServedFile {
    return this.served(`${pathOf(id)}/standings.csv`);
  }

  gamesCsv(id: string): ServedFile {
    return this.served(`${pathOf(id)}/games.csv`);
  }

  /** A zip of the finished games' replay files. */
  replays(id: string, query: GameFilter = {}): ServedFile {
    return this.served(`${pathOf(id)}/replays.zip`, { ...query });
  }

  private served(...route: Parameters<Api["address"]>): ServedFile {
    return { address: this.api.address(...route), download: () => this.api.file(...route) };
  }
}

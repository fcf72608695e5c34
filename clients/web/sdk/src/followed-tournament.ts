import type { Client } from "./client.js";
import { Emitter } from "./emitter.js";
import { Refusal } from "./errors.js";
import type * as wire from "./generated/protocol.js";

export interface FollowedEvents {
  /** `tournament` or `part` changed. */
  change: [];
  /** The server will no longer send it, or the client has closed. */
  close: [reason: Error];
}

/** A tournament that is kept up to date. Get one from `Tournaments.follow`. */
export class FollowedTournament extends Emitter<FollowedEvents> {
  tournament!: wire.Tournament;
  part!: wire.OwnPart;
  /** @internal Settles once both are known. */
  readonly opened: Promise<void>;
  private stops: (() => void)[];

  /** @internal */
  constructor(
    private readonly client: Client,
    readonly id: string,
    private readonly release: () => void,
  ) {
    super();
    this.stops = [
      client.on("welcome", () => this.ask()),
      client.on("status", (status, error) => status === "closed" && error && this.end(error)),
      client.on("push", (push) => {
        if (push.type === "tournaments_changed") this.ask();
        else if (push.type === "tournament" && push.tournament.id === id) this.take(push);
      }),
    ];
    this.opened = new Promise((resolve, reject) => {
      this.on("change", resolve);
      this.on("close", reject);
    });
    if (client.status === "online") this.ask();
    else if (client.status === "closed" && client.error) this.end(client.error);
  }

  /** Read it again, with `part`, which no push brings. */
  async refresh(): Promise<void> {
    if (!this.stops.length) return;
    const part = await this.client.request("tournament_follow", { tournament: this.id });
    this.take({ part });
  }

  stop(): void {
    const stops = this.stops.splice(0);
    for (const stop of stops) stop();
    if (stops.length) this.release();
  }

  private ask(): void {
    this.refresh().catch((error) => {
      // A busy server may refuse to repeat what it goes on sending.
      const passing = error instanceof Refusal && error.code === "rate_limited" && this.part;
      if (!passing) this.end(error);
    });
  }

  private take(news: { tournament?: wire.Tournament; part?: wire.OwnPart }): void {
    this.tournament = news.tournament ?? this.tournament;
    this.part = news.part ?? this.part;
    if (this.tournament && this.part && this.stops.length) this.emit("change");
  }

  private end(reason: Error): void {
    if (!this.stops.length) return;
    this.stop();
    this.emit("close", reason);
  }
}

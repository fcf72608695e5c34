import type { Client } from "./client.js";
import { refused } from "./errors.js";
import type * as wire from "./generated/protocol.js";
import { ignore } from "./link.js";
import { type AnyGame, isOver, type Shapes } from "./state.js";
import type { Table } from "./table.js";

/** After this long without news it asks again. A ready check lasts over twice as long. */
const RECHECK_MS = 8000;

/** A bot account's part in one game's ladder. */
export class LadderPlayer<Game extends Shapes = AnyGame> {
  constructor(
    private readonly client: Client,
    readonly game: string,
  ) {}

  /** Wait for one game, which a `ladder_paired` push announces. `tables` does all of this. */
  join(): Promise<wire.LadderPlace> {
    return this.client.request("ladder_join", { game: this.game });
  }

  leave(): Promise<wire.LadderPlace> {
    return this.client.request("ladder_leave", { game: this.game });
  }

  /**
   * Each of your tables once its game has begun, starting with one that is under way. You are
   * paired only while this is waiting for the next, so a program may stop after any.
   */
  async *tables(signal?: AbortSignal): AsyncGenerator<Table<Game>> {
    for (
      let id = await this.nextTable(undefined, signal);
      id;
      id = await this.nextTable(id, signal)
    ) {
      const table = await this.client.watch<Game>(id);
      if (!isOver(await table.until((state) => state.public.status !== "waiting"))) yield table;
      await table.unwatch();
    }
  }

  private async nextTable(last?: string, signal?: AbortSignal): Promise<string | undefined> {
    // The last table is still named until its result has been counted.
    const fresh = (place?: wire.LadderPlace) => (place?.table === last ? undefined : place?.table);
    while (!signal?.aborted) {
      const news = this.news(signal);
      try {
        const place = await this.join().catch((error) => {
          if (!refused(error, "rate_limited")) throw error;
          return undefined;
        });
        if (fresh(place)) return fresh(place);
        await news.arrived;
      } finally {
        news.stop();
      }
    }
    // A bot that was paired just before it left would lose that game by staying away.
    return fresh(await this.leave());
  }

  private news(signal?: AbortSignal): { arrived: Promise<void>; stop(): void } {
    let wake: () => void = ignore;
    const arrived = new Promise<void>((resolve) => {
      wake = () => resolve();
    });
    const timer = setTimeout(wake, RECHECK_MS);
    signal?.addEventListener("abort", wake);
    const stops = [
      () => clearTimeout(timer),
      () => signal?.removeEventListener("abort", wake),
      this.client.on("status", wake),
      this.client.on("push", (push) => push.type === "ladder_paired" && wake()),
    ];
    return {
      arrived,
      stop() {
        for (const stop of stops) stop();
      },
    };
  }
}

import { Refusal } from "./errors.js";
import type { EventOf, Shapes } from "./state.js";

/** What has happened since a bot was last asked to choose. */
export interface Turn<Game extends Shapes> {
  /**
   * The game's events, oldest first, and at the first turn all since the deal. Moves that were
   * taken back are left out. `table.undone` marks one that an earlier turn had told of.
   */
  events: readonly EventOf<Game>[];
  /** False if the server could not make up for a gap or an undo. */
  eventsComplete: boolean;
}

type Recap<Game extends Shapes> = (since: number, until: number) => Promise<EventOf<Game>[]>;

const UNDONE = "table.undone";

/** Patches usually have all of a turn's events. After a gap or an undo, the server is asked. */
export class TurnEvents<Game extends Shapes> {
  private heard: EventOf<Game>[] = [];
  private heardUntil: number;
  private hasGap = false;

  constructor(
    private since: number,
    private readonly recap: Recap<Game>,
  ) {
    this.heardUntil = since;
  }

  hearPatch(seq: number, events: readonly EventOf<Game>[]): void {
    this.hasGap ||= seq !== this.heardUntil + 1;
    this.heardUntil = seq;
    this.heard.push(...events);
  }

  /** The events up to the entry `until` that have not been taken. */
  async take(until: number): Promise<Turn<Game>> {
    const { since, heard } = this;
    const unbroken = !this.hasGap && this.heardUntil === until;
    this.since = this.heardUntil = until;
    this.heard = [];
    this.hasGap = false;
    if (unbroken && !heard.some(({ kind }) => kind === UNDONE)) return turnOf(heard, true);
    try {
      return turnOf(await this.recap(since, until), true);
    } catch (error) {
      if (error instanceof Refusal) return turnOf(heard, false);
      throw error;
    }
  }
}

function turnOf<Game extends Shapes>(all: EventOf<Game>[], eventsComplete: boolean): Turn<Game> {
  const events = all.filter(({ kind }) => kind === UNDONE || !kind.startsWith("table."));
  return { events, eventsComplete };
}

import type { ChatLog } from "./chat.js";
import { Emitter } from "./emitter.js";
import { Refusal } from "./errors.js";
import type * as wire from "./generated/protocol.js";
import type { Link } from "./link.js";
import { randomText } from "./randomness.js";
import type { Fields } from "./socket.js";
import type { EventOf, Shapes, TableState } from "./state.js";

/** The methods of `Table` that only ask the server, and change nothing of their own. */
export abstract class TableRequests<
  Game extends Shapes,
  Events extends Record<keyof Events, unknown[]>,
> extends Emitter<Events> {
  abstract readonly id: string;
  abstract readonly chatLog: ChatLog;
  abstract state: TableState<Game>;
  protected abstract readonly host: { link: Link };

  /** Answer prompt `n`, by default the open one. Resolves with its `seq` once it is stored. */
  async move(move: Game["move"], n = this.openPrompt()): Promise<number> {
    const fields = { table: this.id, n, move: move as Record<string, unknown> };
    return (await this.host.link.request("move", fields)).seq;
  }

  async undo(n = this.openPrompt()): Promise<number> {
    return (await this.host.link.request("undo", { table: this.id, n })).seq;
  }

  hint(): Promise<{ n: number; move: Game["move"] }> {
    return this.host.link.request("hint", { table: this.id });
  }

  async addBot(level?: Fields<"add_bot">["level"], seat?: number): Promise<number | null> {
    const fields = { table: this.id, level, seat, key: randomText() };
    return (await this.host.link.request("add_bot", fields)).seat;
  }

  async kick(seat: number): Promise<void> {
    await this.host.link.request("kick", { table: this.id, seat });
  }

  async pause(paused = true): Promise<void> {
    await this.host.link.request("pause", { table: this.id, paused });
  }

  /** Whether you organise this table. If you are `heard`, `chatLog` gains the players' lines. */
  async role(): Promise<Pick<wire.TableRole, "organiser" | "heard">> {
    const { organiser, heard } = await this.host.link.request("table_role", { table: this.id });
    this.chatLog.followPlayers(heard);
    return { organiser, heard };
  }

  /** As an organiser, abort the table. */
  async endTable(): Promise<void> {
    await this.host.link.request("end_table", { table: this.id });
  }

  async handOver(seat: number, level?: Fields<"hand_over">["level"]): Promise<void> {
    await this.host.link.request("hand_over", { table: this.id, seat, level });
  }

  async reclaim(): Promise<void> {
    await this.host.link.request("reclaim", { table: this.id });
  }

  /** Once `absence` allows it: take the `win`, `abort` the game, or play on against a `bot`. */
  async claim(outcome: Fields<"claim">["outcome"]): Promise<void> {
    await this.host.link.request("claim", { table: this.id, outcome });
  }

  /** The events after the entry `since`, by default your last move, up to the present state. */
  recap(since?: number): Promise<EventOf<Game>[]> {
    return this.recapPages({ since, until: this.state.seq });
  }

  protected async recapPages(
    range: Omit<Fields<"recap">, "table"> & { until: number },
  ): Promise<EventOf<Game>[]> {
    const fields = { table: this.id, ...range };
    const events: EventOf<Game>[] = [];
    for (;;) {
      const page = await this.host.link.request("recap", fields);
      events.push(...(page.events as EventOf<Game>[]));
      if (page.until >= fields.until || page.until === page.since) return events;
      fields.since = page.until;
    }
  }

  /** What this game lets a player answer ahead. */
  async standingQuestions(): Promise<wire.StandingQuestion[]> {
    return (await this.host.link.request("standing", { table: this.id })).questions;
  }

  /** Leave an answer to each of these questions, or with null take one back. */
  async setStanding(changes: Record<string, string | null>): Promise<void> {
    const answers: Record<string, string> = {};
    const withdraw: string[] = [];
    for (const [question, answer] of Object.entries(changes)) {
      if (answer === null) withdraw.push(question);
      else answers[question] = answer;
    }
    const since = this.state.seq;
    await this.host.link.request("set_standing", { table: this.id, since, answers, withdraw });
  }

  async resign(): Promise<void> {
    await this.host.link.request("resign", { table: this.id });
  }

  private openPrompt(): number {
    if (!this.state.prompt) throw new Refusal("not_your_turn", "this seat has nothing to decide");
    return this.state.prompt.n;
  }
}

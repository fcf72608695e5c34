/** Sends a player's moves and undos, one act at a time. */

import { signal } from "@preact/signals";
import { refused, type Table } from "wyrmhall-client";
import type { View } from "../../table/contract";
import { describeError } from "../../ui/errors";
import { showToast } from "../../ui/toasts";

const LONGEST_RUN = 200;

export class Mover {
  readonly busy = signal(false);
  /** How many moves this page has sent. */
  sent = 0;
  /** The number of moves in each of the player's latest acts, which led to `prompt`. */
  private acts = { prompt: 0, lengths: [] as number[] };

  constructor(
    private readonly table: Table,
    private readonly view: () => View,
    private readonly onAct: () => void,
  ) {}

  play = (move: object) => this.playRun((_, played) => (played ? undefined : move));

  playRun = (next: (view: View, played: number) => object | undefined) =>
    this.act(async (lengths) => {
      for (let played = 0; played < LONGEST_RUN && this.table.state.prompt; played++) {
        const move = next(this.view(), played);
        if (!move) return;
        this.sent += 1;
        await this.shown(this.table.move(move as Record<string, unknown>));
        lengths.push(played ? (lengths.pop() ?? 0) + 1 : 1);
      }
    });

  /** Take back the latest act, or as much of it as the server allows. */
  undo = () =>
    this.act(async (lengths) => {
      for (let left = lengths.pop() ?? 1; left > 0 && this.table.state.prompt?.undo; left--) {
        await this.shown(this.table.undo());
      }
    });

  private async act(send: (lengths: number[]) => Promise<void>): Promise<boolean> {
    const { prompt } = this.table.state;
    if (this.busy.value || !prompt) return false;
    this.busy.value = true;
    this.onAct();
    const lengths = prompt.undo && prompt.n === this.acts.prompt ? this.acts.lengths : [];
    try {
      await send(lengths);
      this.acts = { prompt: this.table.state.prompt?.n ?? 0, lengths };
      return true;
    } catch (error) {
      const late = refused(error, "stale_prompt", "not_your_turn");
      if (late) showToast("That move came too late: the game had gone on.");
      else if (!this.table.closed) showToast(describeError(error));
      return false;
    } finally {
      this.busy.value = false;
    }
  }

  private async shown(stored: Promise<number>): Promise<void> {
    const seq = await stored;
    await this.table.until((state) => state.seq >= seq);
  }
}

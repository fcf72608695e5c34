/** Sends a player's moves and undos, one act at a time. */

import { computed, signal } from "@preact/signals";
import { refused, type Table } from "wyrmhall-client";
import type { View } from "../../table/contract";
import { describeError } from "../../ui/errors";
import { showToast } from "../../ui/toasts";

const LONGEST_RUN = 200;

/** A move, with the view in which it was chosen, or an undo. */
export type Step = { move: object; view: View } | "undo";

export class Mover {
  /** The step that the server has yet to confirm. */
  readonly sending = signal<Step | null>(null);
  readonly busy = computed(() => this.sending.value !== null);
  /** How many steps this page has sent. */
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
        const view = this.view();
        const move = next(view, played);
        if (!move) return;
        const latest = await this.send({ move, view });
        lengths.push(played ? (lengths.pop() ?? 0) + 1 : 1);
        // After a lost connection, the open prompt may be that of a later turn.
        if (!latest) return;
      }
    });

  /** Take back the latest act, or as much of it as the server allows. */
  undo = () =>
    this.act(async (lengths) => {
      for (let left = lengths.pop() ?? 1; left > 0 && this.table.state.prompt?.undo; left--) {
        if (!(await this.send("undo"))) return;
      }
    });

  private async act(steps: (lengths: number[]) => Promise<void>): Promise<boolean> {
    const { prompt } = this.table.state;
    if (this.busy.value || !prompt) return false;
    this.onAct();
    const lengths = prompt.undo && prompt.n === this.acts.prompt ? this.acts.lengths : [];
    try {
      await steps(lengths);
      this.acts = { prompt: this.table.state.prompt?.n ?? 0, lengths };
      return true;
    } catch (error) {
      const late = refused(error, "stale_prompt", "not_your_turn");
      const step = this.sending.value === "undo" ? "undo" : "move";
      if (late) showToast(`That ${step} came too late: the game had gone on.`);
      else if (!this.table.closed) showToast(describeError(error));
      return false;
    } finally {
      this.sending.value = null;
    }
  }

  /** Resolves once the table shows the step, with whether nothing else has happened since. */
  private async send(step: Step): Promise<boolean> {
    this.sent += 1;
    this.sending.value = step;
    const seq = await (step === "undo"
      ? this.table.undo()
      : this.table.move(step.move as Record<string, unknown>));
    return (await this.table.until((state) => state.seq >= seq)).seq === seq;
  }
}

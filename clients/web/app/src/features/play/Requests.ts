import { signal } from "@preact/signals";
import { attempt } from "../../ui/toasts";

/** What a player has asked of the table besides moves, until the server has answered. */
export class Requests {
  /** Their labels, oldest first. */
  readonly waiting = signal<string[]>([]);

  /** Asking again while it waits does nothing. A refusal is shown as a toast. */
  send(label: string, request: () => Promise<unknown>): void {
    if (this.waiting.value.includes(label)) return;
    this.waiting.value = [...this.waiting.value, label];
    const done = () => (this.waiting.value = this.waiting.value.filter((each) => each !== label));
    attempt(request().finally(done));
  }
}

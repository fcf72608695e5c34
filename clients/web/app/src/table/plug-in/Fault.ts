import { signal } from "@preact/signals";

/** The first failure of one plug-in's table. After it, the page uses none of that plug-in's code. */
export class Fault {
  /** What went wrong and where, for the game's author. */
  readonly text = signal<string | undefined>(undefined);

  /** `base` is the path of the plug-in's files, by which its code is known in a stack. */
  constructor(private readonly base: string) {
    // These catch what it throws in its own listeners, timers and promises.
    addEventListener("error", ({ error, message, filename, lineno }) => {
      const where = this.placeIn(error?.stack) ?? this.placeIn(`${filename}:${lineno}`);
      if (where) this.report(error ?? message, where);
    });
    addEventListener("unhandledrejection", ({ reason }) => {
      if (this.placeIn(reason?.stack)) this.report(reason);
    });
  }

  report(error: unknown, where = this.placeIn((error as Error | undefined)?.stack)): void {
    if (this.text.peek()) return;
    this.text.value = where ? `${where}: ${String(error)}` : String(error);
    console.error(`The table at ${this.base} failed: ${this.text.peek()}`, error);
  }

  /** What `step` returns, or undefined if it throws. */
  guard<T>(step: () => T): T | undefined {
    try {
      return step();
    } catch (error) {
      this.report(error);
      return undefined;
    }
  }

  /** The plug-in's first file and line in a stack, such as "table.js:12". */
  private placeIn(stack: unknown): string | undefined {
    const after = String(stack).split(this.base).slice(1);
    return after.map((rest) => rest.match(/^[^\s:]+:\d+/)?.[0]).find(Boolean);
  }
}

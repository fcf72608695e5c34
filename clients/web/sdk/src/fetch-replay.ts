import type { Api } from "./api.js";
import { ConnectionLost, refused } from "./errors.js";
import type * as wire from "./generated/protocol.js";
import { backoffMs } from "./outbox.js";

const ATTEMPTS = 5;

interface Ended {
  id: string;
  closed: Error | null;
  on(name: "close", listener: () => void): () => void;
}

/** A finished match's replay, which opens only after the spectators' `delay`. */
export async function fetchReplay(api: Api, table: Ended, delay = 0): Promise<wire.Replay | null> {
  for (let attempt = 0; attempt < ATTEMPTS && !table.closed; attempt++) {
    try {
      return await api.replay(table.id);
    } catch (error) {
      const passing = refused(error, "forbidden", "unavailable", "rate_limited");
      if (!passing && !(error instanceof ConnectionLost)) break;
      await sleep(table, (attempt ? 0 : delay) + backoffMs(attempt));
    }
  }
  return null;
}

/** It ends early when the table closes, so that no timer keeps a process alive. */
function sleep(table: Ended, ms: number): Promise<void> {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      stop();
      resolve();
    };
    const timer = setTimeout(wake, table.closed ? 0 : ms);
    const stop = table.on("close", wake);
  });
}

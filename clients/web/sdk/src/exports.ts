import { ConnectionLost, refused } from "./errors.js";
import type * as wire from "./generated/protocol.js";
import { backoffMs } from "./outbox.js";
import { linesOf } from "./responses.js";

/** Which finished matches to export. Times are epoch milliseconds, and of a match's end. */
export interface MatchQuery {
  game?: string;
  user?: string;
  rated?: boolean;
  since?: number;
  until?: number;
  /** The `cursor` of the last match that you have. */
  after?: string;
}

export interface ExportedMatch extends wire.Replay {
  cursor: string;
  table: string;
  game: string;
  rated: boolean;
  ended_at: number;
}

const RATE_LIMIT_WAIT_MS = 5000;
const MAX_FAILURES = 10;

/** Page after page. It waits out the rate limit, and goes on from the last match after a break. */
export async function* exportedMatches(
  getPage: (after?: string) => Promise<Response>,
  after?: string,
  signal?: AbortSignal,
): AsyncGenerator<ExportedMatch> {
  // A server that has never answered is more likely a wrong address than a break.
  let answered = false;
  let failures = 0;
  for (;;) {
    try {
      const page = await getPage(after);
      answered = true;
      for await (const line of wholeLinesOf(page, signal)) {
        const match: ExportedMatch = JSON.parse(line);
        after = match.cursor;
        failures = 0;
        yield match;
      }
      after = page.headers.get("link")?.match(/[?&]after=(\d+)/)?.[1];
      if (!after) return;
      failures = 0;
    } catch (error) {
      const broke = error instanceof ConnectionLost || refused(error, "unavailable");
      if (refused(error, "rate_limited")) await sleep(RATE_LIMIT_WAIT_MS, signal);
      else if (broke && answered && failures < MAX_FAILURES)
        await sleep(backoffMs(failures++), signal);
      else throw error;
    }
  }
}

async function* wholeLinesOf(page: Response, signal?: AbortSignal): AsyncGenerator<string> {
  let unfinished: string;
  try {
    unfinished = yield* linesOf(page);
  } catch (cause) {
    signal?.throwIfAborted();
    throw new ConnectionLost("the export was cut short", { cause });
  }
  if (unfinished) throw new ConnectionLost("the export stops in the middle of a line");
}

async function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  signal?.throwIfAborted();
  await new Promise<void>((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, ms);
    signal?.addEventListener("abort", wake);
  });
  signal?.throwIfAborted();
}

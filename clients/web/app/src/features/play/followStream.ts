import { applyPatch, fromSnapshot, isOver, refused } from "wyrmhall-client";
import { api } from "../../session/client";
import { LOG_LENGTH, type Moment } from "../../table/view";
import { announceStream, crowded } from "./crowding";

const RETRY_MS = 2000;

/** One table, or a game's TV channel. */
export type StreamSource = { id: string } | { game: string };

/** One connection's messages. While the browser is crowded, it ends once it has shown the table. */
async function* connection(source: StreamSource) {
  const ending = new AbortController();
  const frames =
    "game" in source
      ? api.tvStream(source.game, ending.signal)
      : api.stream(source.id, ending.signal);
  let shown = false;
  const makeRoom = () => shown && crowded.value && ending.abort();
  const unsubscribe = crowded.subscribe(makeRoom);
  try {
    for await (const frame of frames) {
      yield frame;
      shown ||= frame.type === "snapshot" || (frame.type === "tv" && !frame.table);
      if (shown && crowded.value) return;
    }
  } finally {
    unsubscribe();
  }
}

/**
 * Call `show` for each update, and with nothing when a channel goes off the air. It reconnects as
 * needed. A table's stream ends with its match.
 */
export async function followStream(source: StreamSource, show: (moment?: Moment) => void) {
  await follow(source, show).finally(announceStream());
}

async function follow(source: StreamSource, show: (moment?: Moment) => void) {
  const channel = "game" in source;
  let moment: Moment | undefined;
  let count = 0;
  for (;;) {
    try {
      for await (const frame of connection(source)) {
        if (frame.type === "tv" && !frame.table) show(undefined);
        if (frame.type !== "snapshot" && frame.type !== "patch") continue;
        const before = frame.type === "patch" ? moment : undefined;
        if (frame.type === "patch" && frame.seq - 1 !== before?.state.seq) break;
        const state =
          frame.type === "snapshot"
            ? fromSnapshot(frame)
            : applyPatch((before as Moment).state, frame);
        const log = [
          ...(before?.log ?? []),
          ...state.events.map((event) => ({ id: count++, event })),
        ];
        moment = { mode: "overlay", state, log: log.slice(-LOG_LENGTH), stepped: !!before };
        show(moment);
      }
      if (!channel && moment && isOver(moment.state)) return;
    } catch (error) {
      if (refused(error, "not_found", "forbidden", "unauthorized")) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

import { useRef, useState } from "preact/hooks";
import type { CasterDesk } from "wyrmhall-client";
import { attempt } from "../../ui/toasts";

/** This keeps a held key or a dragged slider within the server's limit on changes. */
const PAUSE_MS = 120;

/** `by` steps from the entry `seq`. Without `seq` it is the live game. */
type Place = { seq?: number; by?: number };

/** Sends one seek at a time, and then only the latest. `wanted` is the one still on its way. */
export function useSeeking(controls: CasterDesk, table: string | undefined) {
  const wanted = useRef<Place | undefined>(undefined);
  const [, draw] = useState<Place>();
  function want(place?: Place) {
    wanted.current = place;
    draw(place);
  }
  async function send(table: string) {
    try {
      for (let sent: Place | undefined; wanted.current !== sent; ) {
        sent = wanted.current;
        const pause = new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
        await Promise.all([controls.seek(table, sent?.seq, sent?.by), pause]);
      }
    } finally {
      want(undefined);
    }
  }
  function seek(place: Place) {
    if (!table) return;
    const idle = !wanted.current;
    want(place);
    if (idle) attempt(send(table));
  }
  return { wanted, seek };
}

/**
 * Over HTTP/1 a browser has six connections to the hall for all its tabs and frames, and a stream
 * holds one. So only the newest pages keep their streams open, or every other request would hang.
 */

import { signal } from "@preact/signals";

const MOST_STREAMS = 4;

/** Whether so many newer pages have a stream that this one must not hold its own. */
export const crowded = signal(false);

let neighbours: BroadcastChannel | undefined;
const own = Math.random();

function listen(): BroadcastChannel | undefined {
  const [page] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  // A browser may name no protocol, so anything but these counts as HTTP/1.
  if (!page || /^h[23]/.test(page.nextHopProtocol)) return undefined;
  const newer = new Set<number>();
  try {
    const channel = new BroadcastChannel("wyrmhall.streams");
    channel.onmessage = ({ data: { id, streams } }) => {
      if (streams) newer.add(id);
      else newer.delete(id);
      crowded.value = newer.size >= MOST_STREAMS;
    };
    return channel;
  } catch {
    // A browser that forbids a frame storage may forbid it this too.
    return undefined;
  }
}

/** Tell the hall's other pages that this one follows a stream. Call the result when it stops. */
export function announceStream(): () => void {
  neighbours ??= listen();
  const stop = () => neighbours?.postMessage({ id: own, streams: false });
  neighbours?.postMessage({ id: own, streams: true });
  addEventListener("pagehide", stop);
  return stop;
}

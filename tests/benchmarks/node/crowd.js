// Clients that all connect at once. They wait, give up and back off as the Python SDK does.
import { setTimeout as sleep } from "node:timers/promises";
import { WyrmhallViewer } from "./wyrmhall-client.js";

const TIMEOUT_MS = 10_000;

const backoffMs = (attempt) => (0.25 + 0.75 * Math.random()) * Math.min(5000, 100 * 2 ** attempt);

/** Connect, say hello and watch one's table. Returns the viewer, or nothing after a failure. */
async function attempt(url, { token, table }) {
  const viewer = new WyrmhallViewer(url);
  const timer = setTimeout(() => viewer.socket.terminate(), TIMEOUT_MS);
  try {
    await viewer.hello(token);
    clearTimeout(timer);
    if (table) await viewer.watch(table);
    return viewer;
  } catch {
    clearTimeout(timer);
    viewer.socket.terminate();
  }
}

/** For each client, the seconds until it was in, or null if it never was, and its failed tries. */
export function arrive(url, clients, seconds) {
  const began = performance.now();
  const elapsed = () => (performance.now() - began) / 1000;
  const connect = async (client) => {
    let failures = 0;
    for (; elapsed() < seconds; failures++) {
      await sleep(backoffMs(failures));
      if (await attempt(url, client)) return { kind: client.kind, seconds: elapsed(), failures };
    }
    return { kind: client.kind, seconds: null, failures };
  };
  return Promise.all(clients.map(connect));
}

/** The page's side of the service worker, whose own code is in `app/worker/`. */

import { go, path } from "../../router/location";
import { inGame, onTv } from "../../session/inGame";

/** It resolves once the worker is active. */
export async function registration(): Promise<ServiceWorkerRegistration> {
  await navigator.serviceWorker.register("/sw.js");
  return navigator.serviceWorker.ready;
}

/** A tap on an alert may take this window to another page, unless it shows a game or a stream. */
const isFree = () => !inGame.value && !onTv() && !path.value.endsWith("/overlay");

export function startServiceWorker(): void {
  // There is none on plain http, in some private windows, or in front of the development server.
  if (!navigator.serviceWorker || import.meta.env.DEV) return;
  navigator.serviceWorker.onmessage = ({ data, ports }) => {
    if (data.type === "where") ports[0]?.postMessage({ path: path.value, free: isFree() });
    if (data.type === "go" && data.path !== path.value) go(data.path);
  };
  // The app works without it, and turning alerts on tries again.
  addEventListener("load", () => registration().catch(() => {}));
}

/**
 * The service worker. It stores nothing, so it can never serve an old app.
 *
 * It is a classic script, so it must share no module with the app.
 */

import { isOfTheApp } from "./addresses";
import { openPage, showAlert } from "./alerts";
import { pageOrOffline } from "./offline";

declare const self: ServiceWorkerGlobalScope;

interface Routing {
  addRoutes?(rules: object[]): Promise<void>;
}

self.addEventListener("install", (event: ExtendableEvent & Routing) => {
  self.skipWaiting();
  // Where the browser can, only a page's own load wakes the worker.
  const direct = ["cors", "no-cors", "same-origin"].map((requestMode) => ({
    condition: { requestMode },
    source: "network",
  }));
  event.waitUntil(Promise.allSettled([event.addRoutes?.(direct)]));
});

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const isPage = request.mode === "navigate" && request.method === "GET" && isOfTheApp(request);
  if (isPage) event.respondWith(pageOrOffline(request));
});

self.addEventListener("push", (event) => event.waitUntil(showAlert(self.registration, event.data)));

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(self.clients, event.notification.data?.path ?? "/"));
});

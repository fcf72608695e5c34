/** Shows a push, and opens its page. docs/protocol/web-push.md has its fields. */

import { isOfTheApp } from "./addresses";
import { hall } from "./hall";

interface Alert {
  text: string;
  path: string;
  tag: string;
  item?: string | null;
  created_at?: number;
}

const UNREADABLE: Alert = { text: "There is news in your inbox.", path: "/inbox", tag: "inbox" };
/** A frozen page never answers, and a browser lets a tap open a window only for a moment. */
const ANSWER_MS = 300;

function read(data: PushMessageData | null): Alert {
  try {
    const alert: Alert = data?.json();
    const isOurs = new URL(alert.path, location.origin).origin === location.origin;
    return alert.text && alert.path && alert.tag && isOurs ? alert : UNREADABLE;
  } catch {
    return UNREADABLE;
  }
}

/** Every push is shown, whatever it holds, or Safari would end the subscription. */
export async function showAlert(
  registration: ServiceWorkerRegistration,
  data: PushMessageData | null,
): Promise<void> {
  const { text, path, tag, item, created_at } = read(data);
  const earlier = await registration.getNotifications({ tag }).catch(() => []);
  const isRepeat = earlier.some((shown) => item && shown.data?.item === item);
  // Safari shows both, instead of replacing one by its tag.
  if (!("renotify" in Notification.prototype)) for (const shown of earlier) shown.close();
  const { name, logo } = hall();
  const options = {
    body: text,
    tag,
    renotify: !isRepeat,
    timestamp: created_at,
    ...(logo ? { icon: logo } : { icon: "/icons/192.png", badge: "/icons/badge.png" }),
    data: { path, item },
  };
  await registration.showNotification(name, options);
}

/** The app answers in `features/alerts/serviceWorker.ts`. A window's `url` may be its first. */
function whereIs(window: WindowClient): Promise<{ path?: string; free?: boolean }> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    setTimeout(resolve, ANSWER_MS, {});
    window.postMessage({ type: "where" }, [port2]);
  });
}

/** Use a window that shows the page, or else one that is free to leave its own, or a new one. */
export async function openPage(clients: Clients, path: string): Promise<unknown> {
  const all = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const windows = all.filter(isOfTheApp);
  const places = await Promise.all(windows.map(whereIs));
  const window =
    windows.find((_, index) => places[index]?.path === path) ??
    windows.find((_, index) => places[index]?.free);
  if (!window) return clients.openWindow(path);
  window.postMessage({ type: "go", path });
  return window.focus();
}

/** What keeps this browser from showing alerts, and what its user can do about it. */

import { signal } from "@preact/signals";

export const OBSTACLES = {
  insecure:
    "Browsers allow alerts only from a secure address, and this hall’s is not one. Whoever runs the hall can change that.",
  uninstalled:
    "On an iPhone or iPad, alerts need the app on your Home Screen. Choose Share, then Add to Home Screen. Open it there, sign in, and turn alerts on.",
  unsupported: "This browser cannot show alerts, or not in a private window.",
  denied:
    "This browser blocks alerts from the hall. Allow notifications in its settings for this site, and come back.",
};

function findObstacle(): keyof typeof OBSTACLES | null {
  if (!window.isSecureContext) return "insecure";
  if (navigator.serviceWorker && "PushManager" in window && "Notification" in window) {
    return Notification.permission === "denied" ? "denied" : null;
  }
  // An iPad calls itself a Mac.
  const isApple = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;
  const isInstalled = matchMedia("(display-mode: standalone)").matches;
  return isApple && !isInstalled ? "uninstalled" : "unsupported";
}

export const obstacle = signal(findObstacle());

export function lookForObstacle(): void {
  obstacle.value = findObstacle();
}

// The user may be back from the browser's settings.
addEventListener("focus", lookForObstacle);

/** Notices that the hall serves a newer app, and reloads at a moment when that loses nothing. */

import { signal } from "@preact/signals";
import { path } from "../../router/location";
import { ownTables } from "../../session/client";
import { inGame, isAt } from "../../session/inGame";

const CHECK_MS = 15 * 60_000;
const LONG_ABSENCE_MS = 10 * 60_000;
/** Nodes of two releases may answer in turn, which must not make a loop of reloads. */
const LEAST_PAUSE_MS = 10_000;
const RELOADED_AT = "wyrmhall.reloadedAt";

/** "broken" means that this page has also asked for a part of the old app that has gone. */
export const update = signal<"none" | "waiting" | "broken">("none");

/** What the user has done since they came to this page. */
let touched = false;
let typed = false;

const filesOf = (page: Document) =>
  [...page.querySelectorAll("script[src], link[rel=stylesheet]")].map(
    (tag) => tag.getAttribute("src") ?? tag.getAttribute("href"),
  );

/** Files are named by their content, so a newer app's page names one that this one has not loaded. */
async function isOutdated(): Promise<boolean> {
  try {
    const response = await fetch("/", { cache: "no-cache" });
    const served = new DOMParser().parseFromString(await response.text(), "text/html");
    const loaded = filesOf(document);
    const isNew = (file: string | null) => file?.startsWith("/assets/") && !loaded.includes(file);
    return response.ok && filesOf(served).some(isNew);
  } catch {
    return false;
  }
}

const atTable = () => /^\/t\/[^/]+$/.test(path.value);

function reload(): void {
  // A move or another request awaits its answer.
  if (document.querySelector("[data-busy], [aria-busy=true]")) return;
  try {
    if (Date.now() - Number(sessionStorage.getItem(RELOADED_AT)) < LEAST_PAUSE_MS) return;
    sessionStorage.setItem(RELOADED_AT, String(Date.now()));
    location.reload();
  } catch {
    // With no storage, the banner's button is the only safe way.
  }
}

/** After a long absence even a table may reload, since nobody is in the middle of a move there. */
export async function checkForUpdate({ afterAbsence = false } = {}): Promise<void> {
  if (!(await isOutdated())) return;
  if (update.value === "none") update.value = "waiting";
  if (!touched && !typed && (afterAbsence || !atTable())) reload();
}

async function partFailed(): Promise<void> {
  if (!(await isOutdated())) return;
  update.value = "broken";
  // If it was the game's own table, nothing is drawn on which to move.
  if (!typed && !(inGame.value && document.querySelector("#table"))) reload();
}

export function watchForUpdates(): void {
  let hiddenAt = Date.now();
  for (const name of ["pointerdown", "keydown"]) addEventListener(name, () => (touched = true));
  addEventListener("input", () => (typed = true));
  addEventListener("vite:preloadError", partFailed);
  path.subscribe(() => {
    touched = typed = false;
    // A game that has just been found may be waiting for its player to be ready.
    if (update.value !== "none" && (!atTable() || ownTables.value.some(isAt))) reload();
  });
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) {
      hiddenAt = Date.now();
      return;
    }
    const afterAbsence = Date.now() - hiddenAt > LONG_ABSENCE_MS;
    if (afterAbsence) touched = false;
    checkForUpdate({ afterAbsence });
  });
  setInterval(() => document.hidden || checkForUpdate(), CHECK_MS);
}

/** The settings that this browser keeps. */

import { effect } from "@preact/signals";
import { storedSignal } from "./storage";

export const theme = storedSignal<"system" | "light" | "dark">("theme", "system");
export const sound = storedSignal("sound", false);
/** On by default, since a player who misses a tournament's call loses the game. */
export const callSound = storedSignal("callSound", true);
export const showLessons = storedSignal("lessons", true);
/** Dismissed lessons, as "game/id". */
export const dismissedLessons = storedSignal<string[]>("learned", []);

effect(() => {
  document.documentElement.dataset.theme = theme.value;
});

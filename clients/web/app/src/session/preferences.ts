/** The settings that this browser keeps. */

import { effect } from "@preact/signals";
import { embedded } from "../router/embedded";
import { storedSignal } from "./storage";

const THEMES = ["system", "light", "dark"] as const;
type Theme = (typeof THEMES)[number];
export const isTheme = (value: unknown): value is Theme => THEMES.includes(value as Theme);

/** In a frame, the parent chooses. */
const asked = embedded && new URLSearchParams(location.search).get("theme");
export const theme = storedSignal<Theme>("theme", isTheme(asked) ? asked : "system");
export const sound = storedSignal("sound", false);
/** On by default, since a player who misses a tournament's call loses the game. */
export const callSound = storedSignal("callSound", true);
export const showLessons = storedSignal("lessons", true);
/** Dismissed lessons, as "game/id". */
export const dismissedLessons = storedSignal<string[]>("learned", []);

effect(() => {
  document.documentElement.dataset.theme = theme.value;
});

/** Counts, lists and times as text. */

export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

/** "a, b and c" */
export function list(items: readonly (string | number)[], last = "and"): string {
  if (items.length < 2) return items.join("");
  return `${items.slice(0, -1).join(", ")} ${last} ${items.at(-1)}`;
}

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** An identifier as words: `fast_start` is "fast start". */
export function spaced(id: string): string {
  return id.replace(/[_-]/g, " ");
}

/** As a clock shows it: "0:07", "12:30", "1:05:00", and without seconds "23h 59m" and "2d 5h". */
export function clockFace(ms: number): string {
  const seconds = Math.ceil(Math.max(0, ms) / 1000);
  const two = (value: number) => String(value % 60).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (hours >= 24) return `${Math.floor(hours / 24)}d ${hours % 24}h`;
  if (hours >= 3) return `${hours}h ${two(minutes)}m`;
  return hours ? `${hours}:${two(minutes)}:${two(seconds)}` : `${minutes}:${two(seconds)}`;
}

/** A time left, never overstated: "2 days 5 hours", "23 hours", "12 minutes", "under a minute". */
export function timeLeftWords(ms: number): string {
  const [days, hours] = [Math.floor(ms / DAY_MS), Math.floor((ms % DAY_MS) / HOUR_MS)];
  if (days > 0) return plural(days, "day") + (hours ? ` ${plural(hours, "hour")}` : "");
  if (hours > 0) return plural(hours, "hour");
  return ms < 60_000 ? "under a minute" : plural(Math.floor(ms / 60_000), "minute");
}

/** In the largest unit that divides it: "90 s", "2 min", "1 h", "3 days". */
export function duration(ms: number): string {
  if (ms && ms % DAY_MS === 0) return plural(ms / DAY_MS, "day");
  if (ms && ms % HOUR_MS === 0) return `${ms / HOUR_MS} h`;
  if (ms && ms % 60_000 === 0) return `${ms / 60_000} min`;
  const seconds = Math.round(ms / 1000);
  return seconds > 120 ? `${Math.floor(seconds / 60)} min ${seconds % 60} s` : `${seconds} s`;
}

/** "2", "2–4", or "3, 5 or 6" where there are gaps. */
export function range(counts: readonly number[]): string {
  const [low, high] = [Math.min(...counts), Math.max(...counts)];
  return counts.length > 1 && high - low + 1 === counts.length
    ? `${low}–${high}`
    : list(counts, "or");
}

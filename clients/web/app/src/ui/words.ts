/** Counts, lists and times as text. */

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

/** As a clock shows it: "0:07", "12:30", "1:05:00". */
export function clockFace(ms: number): string {
  const seconds = Math.ceil(Math.max(0, ms) / 1000);
  const two = (value: number) => String(value % 60).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  if (minutes < 60) return `${minutes}:${two(seconds)}`;
  return `${Math.floor(minutes / 60)}:${two(minutes)}:${two(seconds)}`;
}

/** In the largest unit that divides it: "90 s", "2 min", "1 h". */
export function duration(ms: number): string {
  if (ms && ms % 3_600_000 === 0) return `${ms / 3_600_000} h`;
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

import { capital } from "./words";

/** An error as a sentence. */
export function describeError(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  return capital(text).replace(/(?<![.!?])$/, ".");
}

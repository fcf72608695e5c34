/** What a player reads when something fails. The server's own messages are for programs. */

import { Closed, ConnectionLost, type ErrorCode, Refusal, WyrmhallError } from "wyrmhall-client";
import { WORDINGS } from "./refusals";
import { capital } from "./words";

const BROKEN = "Something went wrong. Reload the page, and try again.";
const OUT_OF_REACH = "The hall cannot be reached. Check your connection, and try again.";
const SIGNED_OUT = "This browser was signed out, or the account’s password was changed elsewhere.";
const BUSY = "The hall cannot do that just now.";

const BY_CODE: Record<ErrorCode, string> = {
  bad_request: "The hall cannot accept that. Check what you entered, or reload the page.",
  unauthorized: "You have been signed out. Sign in again to go on.",
  forbidden: "You cannot do that here.",
  not_found: "That could not be found. It may be gone.",
  table_full: "Every seat is taken.",
  not_seated: "You have no seat at this table.",
  not_your_turn: "You have nothing to decide now.",
  stale_prompt: "That move came too late: the game had gone on.",
  illegal_move: "That move is no longer possible.",
  rate_limited: "That is too much at once. Try again later.",
  unavailable: `${BUSY} Try again in a moment.`,
};

/** The signs of a message that was written for a programmer. */
export const TECHNICAL =
  /[`_$<>=/\\[\]]|U\+|\b(tokens?|sockets?|nodes?|frames?|prompts?|requests?|bytes|ms|ids?|null|undefined|expected|abort\w*|http|json)\b/i;

function wordingOf(message: string): string | undefined {
  for (const [template, wording] of WORDINGS) {
    const pattern = template.replace(/[$()*+.?^|]/g, "\\$&").replaceAll("{}", "(.*)");
    const values = message.match(new RegExp(`^${pattern}$`, "s"));
    if (values) return wording?.replace(/\{(\d)\}/g, (_, place) => values[place] ?? "") ?? message;
  }
}

const ifPlain = (text: string) => (text && !TECHNICAL.test(text) ? text : undefined);

function wordsFor(error: unknown): string {
  if (error instanceof Refusal) {
    // A plug-in game explains in its own words why it refuses a setup.
    const own = error.code === "bad_request" ? ifPlain(error.message) : undefined;
    return wordingOf(error.message) ?? own ?? BY_CODE[error.code] ?? BROKEN;
  }
  if (error instanceof ConnectionLost) return OUT_OF_REACH;
  if (error instanceof Closed && error.closeCode === 4001) return SIGNED_OUT;
  if (error instanceof Closed && error.closeCode === 4003) return "You are banned from this hall.";
  if (error instanceof WyrmhallError) return BROKEN;
  // The app throws its own sentences as a plain `Error`. Any other kind is the browser's.
  if (error instanceof Error && error.name === "Error") return ifPlain(error.message) ?? BROKEN;
  return BROKEN;
}

/** An error as a sentence in a player's words. */
export function describeError(error: unknown): string {
  return capital(wordsFor(error)).replace(/(?<![.!?])$/, ".");
}

/** Why a request is held up, while the client goes on trying. */
export function describeTrouble(trouble: Refusal): string {
  return `${wordingOf(trouble.message) ?? BUSY} Still trying.`;
}

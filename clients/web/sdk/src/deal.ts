import type { Replay, Result } from "./generated/protocol.js";
import { isMap } from "./merge.js";
import { sha256Hex } from "./randomness.js";

/** What a client saw and sent during a match, against which the end is checked. */
export interface Witness {
  /** The `seed_hash` that it saw first. */
  seedHash: string;
  /** It first saw the table after the end, when a matching hash no longer proves anything. */
  late?: boolean;
  result: Pick<Result, "secret" | "digest">;
  /** The entropy that it sent before it saw the deal. */
  entropy?: readonly string[];
  /** The server confirmed some of that entropy before the deal, so it must be in the entries. */
  accepted?: boolean;
}

/** Each part is true if it holds, false if it fails, and null if it could not be checked. */
export interface DealCheck {
  /** `unverified`: a part could not be checked, or missing entropy may have come too late. */
  verdict: "fair" | "unfair" | "unverified";
  /** The revealed secret has the hash that was published before the deal. */
  secret: boolean | null;
  /** The replay's entries have the digest that was published at the end, and that same hash. */
  digest: boolean | null;
  /** This client's entropy is in the entries. */
  entropy: boolean | null;
}

export function checkDeal(witness: Witness, replay: Pick<Replay, "entries"> | null): DealCheck {
  const matches = sha256Hex(witness.result.secret) === witness.seedHash;
  const secret = matches && witness.late ? null : matches;
  if (!replay) {
    return { verdict: matches ? "unverified" : "unfair", secret, digest: null, entropy: null };
  }
  const [first] = replay.entries;
  const digest =
    first?.kind === "create" &&
    first.seed_hash === witness.seedHash &&
    digestOf(replay.entries) === witness.result.digest;
  const included = replay.entries.some(
    (entry) => "entropy" in entry && witness.entropy?.includes(entry.entropy ?? ""),
  );
  const entropy = witness.entropy?.length ? included : null;
  const parts = { secret, digest, entropy };
  if (!matches || !digest || (witness.accepted && !included))
    return { verdict: "unfair", ...parts };
  return { verdict: !secret || entropy === false ? "unverified" : "fair", ...parts };
}

/** The SHA-256 of the entries as canonical JSON, each followed by a line feed. */
export function digestOf(entries: readonly object[]): string {
  return sha256Hex(entries.map((entry) => `${canonical(entry)}\n`).join(""));
}

/** Builds the text itself, because JavaScript objects order keys such as "10" and "2" as numbers. */
function canonical(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  if (!isMap(value)) return JSON.stringify(value);
  const keys = Object.keys(value).sort(byCodePoint);
  return `{${keys.map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`).join(",")}}`;
}

function byCodePoint(a: string, b: string): number {
  let index = 0;
  while (index < a.length && a[index] === b[index]) index++;
  return (a.codePointAt(index) ?? -1) - (b.codePointAt(index) ?? -1);
}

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
  /** It had a seat, so the deal is fair only if its entropy is in it. */
  seated?: boolean;
}

/** Each part is true if it holds, false if it fails, and null if it could not be checked. */
export interface DealCheck {
  /** `unverified`: a part could not be checked, or this player's entropy is not in the deal. */
  verdict: "fair" | "unfair" | "unverified";
  /** The revealed secret has the hash that was published before the deal. */
  secret: boolean | null;
  /** The replay's entries have the digest that was published at the end, and that same hash. */
  digest: boolean | null;
  /** This client's entropy went into the deal. */
  entropy: boolean | null;
  /** `digest` is null because the replay says that a player's name has been erased from it. */
  nameErased?: true;
}

export function checkDeal(
  witness: Witness,
  replay: Pick<Replay, "entries" | "name_erased"> | null,
): DealCheck {
  const matches = sha256Hex(witness.result.secret) === witness.seedHash;
  const secret = matches && witness.late ? null : matches;
  if (!replay) {
    return { verdict: matches ? "unverified" : "unfair", secret, digest: null, entropy: null };
  }
  const [first] = replay.entries;
  const sameDeal = first?.kind === "create" && first.seed_hash === witness.seedHash;
  const intact = sameDeal && digestOf(replay.entries) === witness.result.digest;
  const digest = sameDeal && !intact && replay.name_erased ? null : intact;
  const own = (text?: string) => Boolean(text && witness.entropy?.includes(text));
  const recorded = replay.entries.some((entry) => "entropy" in entry && own(entry.entropy));
  const entropy = witness.entropy?.length ? dealtEntropy(replay.entries).some(own) : null;
  const parts = { secret, digest, entropy, ...(digest === null && { nameErased: true as const }) };
  if (!matches || digest === false || (witness.accepted && !recorded))
    return { verdict: "unfair", ...parts };
  const complete = secret && digest && (entropy ?? !witness.seated);
  return { verdict: complete ? "fair" : "unverified", ...parts };
}

/** Each seat's entropy at the start. Later entropy replaces earlier, and leaves with its user. */
function dealtEntropy(entries: Replay["entries"]): (string | undefined)[] {
  const [created] = entries;
  if (created?.kind !== "create") return [];
  const seats = new Map<number, { user?: string; entropy?: string; ready?: boolean }>();
  for (const entry of entries) {
    if (entry.kind === "join") {
      const [at, former] = [...seats].find(([, { user }]) => user === entry.user.id) ?? [];
      if (at !== undefined) seats.delete(at);
      const moved = { user: entry.user.id, entropy: entry.entropy || former?.entropy };
      seats.set(entry.seat, at === entry.seat ? { ...former, entropy: entry.entropy } : moved);
    } else if (entry.kind === "add_bot") seats.set(entry.seat, { ready: true });
    else if (entry.kind === "carry_over") {
      for (const sitter of seats.values())
        if (sitter.user === entry.guest) sitter.user = entry.user.id;
    } else if (entry.kind === "leave") seats.delete(entry.seat);
    else if (entry.kind === "ready") {
      const sitter = seats.get(entry.seat);
      if (sitter) Object.assign(sitter, { ready: true, entropy: entry.entropy || sitter.entropy });
    } else if (entry.kind === "absent") {
      for (const [at, sitter] of seats) sitter.ready ||= entry.seats.includes(at);
    }
    const all = [...seats.values()];
    const ready = !created.ready_check || all.every((each) => each.ready);
    if (ready && all.length === created.size) return all.map((each) => each.entropy);
  }
  return [];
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

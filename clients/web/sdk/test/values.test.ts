import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import * as sdk from "../src/index.js";
import { listen, SECRET } from "./peer.js";

function vectors<Vector>(name: string): Vector[] {
  const file = new URL(`../../../../protocol/spec/vectors/${name}.json`, import.meta.url);
  return JSON.parse(readFileSync(file, "utf8"));
}

type Merge = { name: string; document: object; patch: object; result: object };

test.each(vectors<Merge>("merge-patch"))("merge patch: $name", ({ document, patch, result }) => {
  const before = JSON.stringify([document, patch]);
  const merged = sdk.merge(document, patch);
  expect(new Map(Object.entries(merged))).toEqual(new Map(Object.entries(result)));
  expect(Object.getPrototypeOf(merged)).toBe(Object.prototype);
  expect(JSON.stringify([document, patch])).toBe(before);
});

type Stream = Record<"secret" | "seed_hash" | "seed", string> &
  Record<"words" | "bounds" | "draws" | "shuffled", number[]> & { entropy: string[] };

test.each(vectors<Stream>("randomness"))("randomness vector %#", (vector) => {
  expect(sdk.sha256Hex(vector.secret)).toBe(vector.seed_hash);
  const seed = sdk.deriveSeed(vector.secret, vector.entropy);
  expect(Buffer.from(seed).toString("hex")).toBe(vector.seed);
  const [words, draws] = [new sdk.Random(seed), new sdk.Random(seed)];
  expect(vector.words.map(() => words.word())).toEqual(vector.words);
  expect(vector.bounds.map((bound) => draws.below(bound))).toEqual(vector.draws);
  const items = vector.shuffled.toSorted();
  new sdk.Random(seed).shuffle(items);
  expect(items).toEqual(vector.shuffled);
});

test.each(vectors<{ entries: object[]; digest: string }>("digest"))(
  "digest vector %#",
  (vector) => {
    expect(sdk.digestOf(vector.entries)).toBe(vector.digest);
  },
);

describe("the check of a deal", () => {
  const seedHash = sdk.sha256Hex(SECRET);
  const entries = [
    { kind: "create", seed_hash: seedHash },
    { kind: "ready", seat: 0, entropy: "mine" },
  ] as sdk.Replay["entries"];
  const witness = { seedHash, result: { secret: SECRET, digest: sdk.digestOf(entries) } };

  test("holds for a spectator, who sent no entropy", () => {
    expect(sdk.checkDeal(witness, { entries })).toMatchObject({ verdict: "fair", entropy: null });
  });

  test("is open for a player who sent none", () => {
    expect(sdk.checkDeal({ ...witness, seated: true }, { entries }).verdict).toBe("unverified");
  });

  const join = (id: string, seat: number, entropy = "") => ({
    kind: "join",
    seat,
    user: { id },
    entropy,
  });
  const ready = (seat: number, entropy = "") => ({ kind: "ready", seat, entropy });
  test.each([
    ["moved with its player", "fair", [join("a", 0, "mine"), join("a", 1), join("b", 0)]],
    ["was replaced", "unverified", [join("a", 0, "mine"), ready(0, "other"), join("b", 1)]],
    ["was emptied", "unverified", [join("a", 0, "mine"), join("a", 0), join("b", 1)]],
    ["came after the start", "unverified", [join("a", 0), join("b", 1), ready(0, "mine")]],
    [
      "left with its player",
      "unverified",
      [join("a", 0, "mine"), { kind: "leave", seat: 0 }, join("a", 0), join("b", 1)],
    ],
  ])("of entropy that %s is %s", (_, verdict, seating) => {
    const created = { kind: "create", seed_hash: seedHash, size: 2 };
    const entries = [created, ...seating] as sdk.Replay["entries"];
    const result = { secret: SECRET, digest: sdk.digestOf(entries) };
    const seen = { seedHash, result, entropy: ["mine"], accepted: true, seated: true };
    expect(sdk.checkDeal(seen, { entries }).verdict).toBe(verdict);
  });

  test.each([
    ["before", "fair", [ready(0, "mine"), ready(1), { kind: "absent", seats: [2] }]],
    ["after", "unverified", [ready(0), ready(1), { kind: "absent", seats: [2] }, ready(0, "mine")]],
  ])("of entropy that came %s a start without an absent player is %s", (_, verdict, check) => {
    const created = { kind: "create", seed_hash: seedHash, size: 3, ready_check: true };
    const seating = [join("a", 0), join("b", 1), join("c", 2)];
    const entries = [created, ...seating, ...check] as sdk.Replay["entries"];
    const result = { secret: SECRET, digest: sdk.digestOf(entries) };
    const seen = { seedHash, result, entropy: ["mine"], accepted: true, seated: true };
    expect(sdk.checkDeal(seen, { entries }).verdict).toBe(verdict);
  });

  test("is open for one who came after the end", () => {
    const check = sdk.checkDeal({ ...witness, late: true }, { entries });
    expect(check).toMatchObject({ verdict: "unverified", secret: null, digest: true });
  });

  test("fails when the replay was changed", () => {
    const check = sdk.checkDeal(witness, { entries: entries.slice(0, 1) });
    expect(check).toMatchObject({ verdict: "unfair", secret: true, digest: false });
  });

  test("is open, and says why, when a name was erased from the replay", () => {
    const erased = { entries: [...entries, ...entries.slice(1)], name_erased: true as const };
    const open = { verdict: "unverified", digest: null, nameErased: true };
    expect(sdk.checkDeal(witness, erased)).toMatchObject(open);
    expect(sdk.checkDeal(witness, { ...erased, entries }).verdict).toBe("fair");
    expect(sdk.checkDeal(witness, { ...erased, entries: [] }).verdict).toBe("unfair");
  });

  test("is open without a replay, or when unconfirmed entropy is missing", () => {
    expect(sdk.checkDeal(witness, null).verdict).toBe("unverified");
    expect(sdk.checkDeal({ ...witness, entropy: ["late"] }, { entries }).verdict).toBe(
      "unverified",
    );
  });
});

test.each([
  ["localhost:8000", "http://localhost:8000", {}],
  [" ws://localhost:8000/ws ", "http://localhost:8000", {}],
  ["wss://example.org/hall/", "https://example.org/hall", {}],
  ["https://example.org/t/abc#invite=xyz", "https://example.org", { table: "abc", invite: "xyz" }],
  [
    "<https://example.org/hall/tournaments/k3x9?code=a+%26+b>.",
    "https://example.org/hall",
    { tournament: "k3x9", code: "a & b" },
  ],
  ["(example.org/clans/k3x9/chat)", "http://example.org", {}],
  ["example.org/tournaments/t/abc", "http://example.org/tournaments", { table: "abc" }],
  [
    sdk.tableLink("http://[::1]:80/", "abc", "a+b"),
    "http://[::1]",
    { table: "abc", invite: "a+b" },
  ],
])("the address %s", (text, http, more) => {
  expect(sdk.parseAddress(text)).toEqual({ http, socket: `ws${http.slice(4)}/ws`, ...more });
});

test.each(["", "ftp://example.org", "host:port"])("%j is no address", (text) => {
  expect(() => sdk.parseAddress(text)).toThrow("expected host:port");
});

test("a running clock drains the turn and then the bank, and the others stand", () => {
  const seats = { 0: { turn_ms: 100, bank_ms: 500 }, 1: { turn_ms: 100, bank_ms: 70 } };
  const clocks = { turn_ms: 100, bank_ms: 900, at: 1000, running: [0], seats };
  const left = [990, 1040, 1300, 9000].map((now) => Object.values(sdk.timeLeft(clocks, 0, now)));
  expect(left.join(" ")).toBe("100,500 60,500 0,300 0,0");
  expect(sdk.timeLeft(clocks, 1, 9000)).toEqual(seats[1]);
});

test("a proxy's error page is a refusal, and a stream skips its comments", async () => {
  const server = await listen();
  const api = new sdk.Api(server.url);
  server.answers.put([502, "<h1>Bad gateway</h1>"]);
  await expect(api.games()).rejects.toMatchObject({ code: "unavailable", message: "HTTP 502" });
  server.answers.put([200, ': alive\n\ndata: {"seq":1}\r\n\r\nid: 2\ndata:{"seq":2}\n\n']);
  const messages = [];
  for await (const message of api.stream("t")) messages.push(message);
  expect(messages).toEqual([{ seq: 1 }, { seq: 2 }]);
});

import { afterEach, expect, test, vi } from "vitest";
import { Api, ConnectionLost } from "../src/index.js";

vi.mock("../src/outbox.js", async (original) => ({
  ...(await original<object>()),
  backoffMs: () => 0,
}));

afterEach(() => {
  vi.unstubAllGlobals();
  vi.useRealTimers();
});

const line = (cursor: number) => `${JSON.stringify({ cursor: String(cursor) })}\n`;
const refusal = (status: number, code: string) =>
  Response.json({ code, message: code }, { status });

/** Answers in turn, and after those as a server that is down. Returns each request's `after`. */
function serve(...answers: Response[]): (string | null)[] {
  const asked: (string | null)[] = [];
  vi.stubGlobal("fetch", async (url: string) => {
    asked.push(new URL(url).searchParams.get("after"));
    return answers.shift() ?? Promise.reject(new TypeError("fetch failed"));
  });
  return asked;
}

const matches = (signal?: AbortSignal) => new Api("localhost:1").matches({}, signal);

async function cursors(): Promise<string[]> {
  const found = [];
  for await (const match of matches()) found.push(match.cursor);
  return found;
}

test("it goes on from the last whole line after each kind of break", async () => {
  const reset = new ReadableStream({ pull: (body) => body.error(new TypeError("terminated")) });
  const asked = serve(
    new Response(line(1) + line(2).slice(0, 5)),
    new Response(reset),
    new Response("Bad Gateway", { status: 502 }),
    new Response(line(2), { headers: { link: '<?after=7>; rel="next"' } }),
    new Response(line(8)),
  );
  expect(await cursors()).toEqual(["1", "2", "8"]);
  expect(asked).toEqual([null, "1", "1", "1", "7"]);
});

test("it gives up after ten more tries, and at once if nothing has ever answered", async () => {
  let asked = serve(new Response("{"));
  await expect(cursors()).rejects.toThrow(ConnectionLost);
  expect(asked).toHaveLength(11);
  asked = serve();
  await expect(cursors()).rejects.toThrow(ConnectionLost);
  expect(asked).toHaveLength(1);
});

test("a refusal is not tried again", async () => {
  const asked = serve(new Response("{"), refusal(401, "unauthorized"));
  await expect(cursors()).rejects.toMatchObject({ code: "unauthorized" });
  expect(asked).toHaveLength(2);
});

test("it waits out the rate limit, unless it is aborted", async () => {
  vi.useFakeTimers();
  const waiting = () => vi.waitUntil(() => vi.getTimerCount());
  serve(refusal(429, "rate_limited"), new Response(line(1)), refusal(429, "rate_limited"));
  const all = cursors();
  await waiting();
  vi.runAllTimers();
  expect(await all).toEqual(["1"]);

  const stop = new AbortController();
  const next = matches(stop.signal).next();
  await waiting();
  stop.abort(new Error("enough"));
  await expect(next).rejects.toThrow("enough");
  expect(vi.getTimerCount()).toBe(0);
});

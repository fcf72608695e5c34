import { readFileSync } from "node:fs";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { ConnectionLost, type RequestType } from "../src/index.js";
import { session, status } from "./peer.js";

const SPEC = new URL("../../../../protocol/spec/asyncapi.json", import.meta.url);
const operations: Record<string, { "x-resend"?: string }> = JSON.parse(
  readFileSync(SPEC, "utf8"),
).operations;

type Case = [type: Exclude<RequestType, "hello">, fields: object, resent: boolean];

// The link sends `hello` by itself, and the test's peer answers `ping` by itself.
const cases = Object.entries(operations).flatMap(([name, { "x-resend": rule }]): Case[] => {
  const type = name as Case[0];
  if (!rule || name === "hello" || name === "ping") return [];
  if (rule !== "with_key") return [[type, {}, rule === "safe"]];
  return [
    [type, {}, false],
    [type, { key: null }, false],
    [type, { key: "k" }, true],
  ];
});

beforeEach(() => {
  // Makes every backoff zero.
  vi.spyOn(Math, "random").mockReturnValue(-1);
});
afterEach(() => {
  vi.restoreAllMocks();
});

describe.each(cases)("%s with %j is resent: %s", (type, fields, resent) => {
  test("after a lost socket", async () => {
    const { server, client, peer } = await session({ encoding: "json" });
    const outcome = client.request(type, fields as never).catch((error) => error);
    const first = await peer.next(type);
    peer.socket.terminate();
    const next = await server.accept();
    await next.greet();
    if (resent) {
      expect(await next.next(type)).toEqual(first);
      next.ok(first);
      expect(await outcome).toMatchObject({ type: "ok" });
    } else expect(await outcome).toBeInstanceOf(ConnectionLost);
    await next.idle(client);
  });

  test("after `unavailable`", async () => {
    const { client, peer } = await session({ encoding: "json" });
    const outcome = client.request(type, fields as never).catch((error) => error);
    const first = await peer.next(type);
    peer.refuse(first, "unavailable");
    if (resent) {
      expect(await peer.next(type)).toEqual(first);
      peer.ok(first);
    }
    expect(await outcome).toMatchObject(resent ? { type: "ok" } : { code: "unavailable" });
    await peer.idle(client);
  });
});

test.each([
  ["rename", "rename"],
  ["transfer_code", "transfer_code"],
  ["bot_token", "bot_token"],
  ["bot_token", "revoke_bot"],
] as const)("%s is not retried after a later %s, which it would undo", async (type, later) => {
  const { client, peer } = await session({ encoding: "json" });
  const outcome = client.request(type, {} as never).catch((error) => error);
  const newer = client.request(later, {} as never);
  peer.refuse(await peer.next(type), "unavailable");
  peer.ok(await peer.next(later));
  await newer;
  expect(await outcome).toMatchObject({ code: "unavailable" });
  await peer.idle(client);
});

test("bot_token is still retried after a request about another bot", async () => {
  const { client, peer } = await session({ encoding: "json" });
  const outcomes = Promise.all([client.botToken("Ada"), client.revokeBot("Bo")]);
  const first = await peer.next("bot_token");
  peer.refuse(first, "unavailable");
  peer.ok(await peer.next("revoke_bot"));
  expect(await peer.next("bot_token")).toEqual(first);
  peer.ok(first);
  await outcomes;
});

describe.each([
  ["logout", "logout"],
  ["deleteAccount", "delete_account"],
] as const)("%s, when the next hello finds the token gone,", (method, type) => {
  test("succeeds if it had been sent", async () => {
    const { server, client, peer } = await session();
    const leaving = client[method]();
    await peer.next(type);
    peer.socket.terminate();
    const next = await server.accept();
    next.refuse(await next.next("hello"), "unauthorized");
    await leaving;
    expect(client.status).toBe("closed");
  });

  test("fails if it had not", async () => {
    const { server, client, peer } = await session();
    peer.socket.terminate();
    await status(client, "reconnecting");
    const leaving = client[method]();
    const next = await server.accept();
    next.refuse(await next.next("hello"), "unauthorized");
    await expect(leaving).rejects.toMatchObject({ code: "unauthorized" });
  });
});

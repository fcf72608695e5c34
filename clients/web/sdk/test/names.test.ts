import { expect, test, vi } from "vitest";
import { Api, parseAddress } from "../src/index.js";
import { session } from "./peer.js";

const LINK = "https://example.org/t/abc";
const ENDINGS = [".", ")", ").", ">", "?fbclid=x", "%29", "\u3002", "\u2069 "];

test.each([
  ...ENDINGS.map((end) => `${LINK}#invite=xyz${end}`),
  `${LINK}?fbclid=x#invite=xyz`,
  `(${LINK}#invite=xyz)`,
  `\u2068<${LINK}#invite=xyz>`,
])("the invite in %s", (pasted) => {
  const expected = { http: "https://example.org", table: "abc", invite: "xyz" };
  expect(parseAddress(pasted)).toMatchObject(expected);
});

test.each(ENDINGS)("the table in a link followed by %s", (end) => {
  expect(parseAddress(LINK + end)).toMatchObject({ http: "https://example.org", table: "abc" });
});

test.each([
  ["Orsa (she/they)?", "Orsa%20(she%2Fthey)%3F"],
  ["..", "..%20"],
  ["../admin", "..%20%2Fadmin"],
])("the name %s stays one segment of its address", async (name, segment) => {
  const fetched = vi.spyOn(globalThis, "fetch").mockImplementation(async () => Response.json({}));
  await new Api("example.org").history(name);
  expect(String(fetched.mock.lastCall?.[0])).toBe(
    `http://example.org/api/users/${segment}/history`,
  );
  fetched.mockRestore();
});

test("a new name from the server is applied and announced", async () => {
  const { client, peer } = await session();
  const renamed = new Promise((resolve) => client.on("renamed", resolve));
  const user = { id: "u", name: "Guest 3f2a" };
  peer.send({ type: "user", user });
  expect(await renamed).toEqual(user);
  expect(client.user).toEqual(user);
});

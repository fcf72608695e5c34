import { expect, test } from "vitest";
import type { Party } from "wyrmhall-client";
import { partyNews } from "./words";

const party = (ids: string): Party => ({
  id: "p",
  leader: ids.charAt(0),
  members: [...ids].map((id) => ({ id, name: id.toUpperCase() })),
  invited: [],
  expires_at: 0,
});

test.each([
  ["ab", "abc", "C joined your party."],
  ["abc", "ab", "C left your party."],
  ["abc", "bc", "A left your party. You lead it now."],
  ["ab", "", "You are no longer in a party."],
  ["ab", "ab", undefined],
  ["", "ab", undefined],
  ["b", "", undefined],
])("from %j to %j, B is told %j", (before, now, news) => {
  const told = partyNews(before ? party(before) : null, now ? party(now) : null, "b");
  expect(told?.replace(/[\u2068\u2069]/g, "")).toBe(news);
});

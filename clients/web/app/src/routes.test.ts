import { expect, test } from "vitest";
import { findRoute } from "./router/route";
import { ROUTES } from "./routes";

// People share and bookmark these addresses, so each must keep working.
test.each([
  ["/", "/", {}],
  ["/games/hero-realms", "/games/:game/*", { game: "hero-realms" }],
  ["/t/abc", "/t/:id", { id: "abc" }],
  ["/t/abc/", "/t/:id", { id: "abc" }],
  ["/t/abc/overlay", "/t/:id/overlay", { id: "abc" }],
  ["/t/abc/replay", "/t/:id/replay/*", { id: "abc" }],
  ["/eyrie", "/eyrie", {}],
  ["/eyrie/dragons/abc", "/eyrie/dragons/:id", { id: "abc" }],
  ["/eyrie/team", "/eyrie/team", {}],
  ["/eyrie/ranks", "/eyrie/ranks", {}],
  ["/eyrie/map", "/eyrie/map/*", {}],
  ["/eyrie/journal", "/eyrie/journal", {}],
  ["/eyrie/hoard", "/eyrie/hoard", {}],
  ["/tournaments", "/tournaments", {}],
  ["/tournaments/new", "/tournaments/new", {}],
  ["/tournaments/abc", "/tournaments/:id/*", { id: "abc" }],
  ["/clans", "/clans", {}],
  ["/clans/abc", "/clans/:id/*", { id: "abc" }],
  ["/desk", "/desk", {}],
  ["/overlay", "/overlay", {}],
  ["/tv", "/tv", {}],
  ["/tv/dragonheart", "/tv/:game/*", { game: "dragonheart" }],
  ["/tv/dragonheart/overlay", "/tv/:game/overlay", { game: "dragonheart" }],
  ["/leaderboards", "/leaderboards", {}],
  ["/leaderboards/dragonheart", "/leaderboards/:game/*", { game: "dragonheart" }],
  ["/leaderboards/bots/dragonheart", "/leaderboards/bots/:game/*", { game: "dragonheart" }],
  ["/ladder", "/ladder", {}],
  ["/ladder/dragonheart", "/ladder/:game/*", { game: "dragonheart" }],
  ["/u/Zo%C3%AB", "/u/:id/*", { id: "Zoë" }],
  ["/inbox", "/inbox", {}],
  ["/friends", "/friends", {}],
  ["/mail/reset", "/mail/:action", { action: "reset" }],
  ["/account", "/account/*", {}],
  ["/moderation", "/moderation", {}],
  ["/moderation/reports/7", "/moderation/:section/:id", { section: "reports", id: "7" }],
])("%s opens the route %s", (path, pattern, params) => {
  const found = findRoute(ROUTES, path);
  expect([found?.route.pattern, found?.params]).toEqual([pattern, params]);
});

test.each(["/t", "/t/abc/other", "/games", "/u", "/nowhere"])("%s has no page", (path) => {
  expect(findRoute(ROUTES, path)).toBeUndefined();
});

test("no route is hidden by an earlier one", () => {
  const reached = ROUTES.map(({ pattern }) => findRoute(ROUTES, pattern)?.route.pattern);
  expect(reached).toEqual(ROUTES.map(({ pattern }) => pattern));
});

test("no link in the header needs a parameter", () => {
  const linked = ROUTES.filter(({ nav }) => nav).map(({ pattern }) => pattern);
  expect(linked.filter((pattern) => /[:*]/.test(pattern))).toEqual([]);
});

import { expect, test } from "vitest";
import { findRoute, route } from "./route";

const load = async () => ({ default: () => null });
const match = (pattern: string, path: string) => findRoute([route(pattern, load)], path)?.params;

test("each parameter takes one decoded segment", () => {
  expect(match("/a/:x/b/:y", "/a/1/b/two%20words")).toEqual({ x: "1", y: "two words" });
  expect(match("/a/:x", "/a/1%2F2")).toEqual({ x: "1/2" });
});

test("a path with too few or too many segments does not match", () => {
  expect(match("/a/:x", "/a")).toBeUndefined();
  expect(match("/a/:x", "/a/1/2")).toBeUndefined();
});

test("a final star matches any remainder, including none", () => {
  expect(match("/a/:x/*", "/a/1")).toEqual({ x: "1" });
  expect(match("/a/:x/*", "/a/1/2/3")).toEqual({ x: "1" });
  expect(match("/a/:x/*", "/a")).toBeUndefined();
});

test("a malformed escape does not match, and does not throw", () => {
  expect(match("/a/:x", "/a/%E0%A4%A")).toBeUndefined();
});

test("the first matching route wins", () => {
  const routes = [route("/a/new", load), route("/a/:x", load)];
  expect(findRoute(routes, "/a/new")?.route).toBe(routes[0]);
  expect(findRoute(routes, "/a/old")?.route).toBe(routes[1]);
});

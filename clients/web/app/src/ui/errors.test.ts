import { expect, test } from "vitest";
import { Closed, ConnectionLost, Refusal, WyrmhallError } from "wyrmhall-client";
import { describeError, describeTrouble, TECHNICAL } from "./errors";
import { WORDINGS } from "./refusals";

const forbidden = (message: string) => describeError(new Refusal("forbidden", message));
const filled = (template: string) => template.replaceAll("{}", "7");

test("every known refusal has a sentence of its own, with no technical word", () => {
  for (const message of WORDINGS.map(([template]) => filled(template))) {
    expect(forbidden(message), message).not.toBe(forbidden("something new"));
    expect(forbidden(message), message).not.toMatch(TECHNICAL);
    expect(forbidden(message), message).toMatch(/^[A-Z7][^{}]*\.$/);
  }
});

test.each([
  new Refusal("bad_request", "Expected `int` <= 604800000 - at `$.clock.turn_ms`"),
  new Refusal("forbidden", "a shard lacks quorum"),
  new Refusal("unavailable", "the database is unavailable; try again"),
  new Refusal("of_a_later_release" as "forbidden", "a shard lacks quorum"),
  new Closed(4001, "the token was revoked"),
  new Closed(1000, "the client was closed"),
  new ConnectionLost("cannot reach ws://hall/ws: close code 1006"),
  new WyrmhallError("the table is no longer watched"),
  new TypeError("Failed to fetch"),
  new Error("Unable to preload CSS for /assets/a.css"),
])("a player is not shown “%s”", (error) => {
  expect(describeError(error).toLowerCase()).not.toContain(error.message.toLowerCase());
  expect(describeError(error)).not.toMatch(TECHNICAL);
});

test("limits and what was typed are kept, whatever they look like", () => {
  expect(forbidden("the limit is 30 hints a minute")).toBe("The limit is 30 hints a minute.");
  expect(forbidden("there is no user '$1_{2}'")).toBe("There is no player '$1_{2}'.");
  expect(forbidden("you are muted. The reason: spam!")).toBe("You are muted. The reason: spam!");
});

test("the app's and a plug-in's own sentences get one final stop", () => {
  expect(describeError(new Error("the table is full"))).toBe("The table is full.");
  expect(describeError(new Refusal("bad_request", "take more coins!"))).toBe("Take more coins!");
});

test("trouble does not ask the player to try again", () => {
  const trouble = new Refusal("unavailable", "this node is stopping; try again");
  expect(describeTrouble(trouble)).toBe("The hall cannot do that just now. Still trying.");
});

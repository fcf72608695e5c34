import { expect, test } from "vitest";
import { tidied } from "./tidy";

test.each([
  ["/t/abc#invite=xyz).", "/t/abc#invite=xyz"],
  ["/t/abc#invite=xyz?fbclid=x", "/t/abc#invite=xyz"],
  ["/t/abc?fbclid=x#invite=xyz", "/t/abc?fbclid=x#invite=xyz"],
  ["/t/abc%3E", "/t/abc"],
  ["/t/abc/replay.", "/t/abc/replay"],
  ["/t/abc/replay?step=3", "/t/abc/replay?step=3"],
  ["/u/Orsa%20(she%2Fthey)", "/u/Orsa%20(she%2Fthey)"],
])("%s opens %s", (pasted, opened) => {
  expect(tidied(`https://example.org${pasted}`)).toBe(`https://example.org${opened}`);
});

// @vitest-environment happy-dom
import { afterEach, beforeEach, expect, test } from "vitest";
import { FocusKeeper } from "./FocusKeeper";

let keeper: FocusKeeper;
const at = (id: string) => document.getElementById(id) as HTMLButtonElement;
const focused = () => document.activeElement?.id;
const cards = (...ids: string[]) => ids.map((id) => `<button id="${id}">${id}</button>`).join("");

function press(id: string, type = "keydown") {
  at(id).dispatchEvent(new Event(type, { bubbles: true }));
  at(id).focus();
}

beforeEach(() => {
  document.body.innerHTML = `<div id="frame">${cards("hint")}
    <section id="felt" class="felt" tabindex="0">
      ${cards("pile")}<div id="hand">${cards("ace", "two", "ten")}</div>
    </section>
  </div>`;
  keeper = new FocusKeeper(at("frame"));
  keeper.update(true);
});
afterEach(() => keeper.close());

test.each([
  ["two", "ten"],
  ["ten", "two"],
])("when %s is played, its neighbour %s gets the focus", (played, next) => {
  press(played);
  at(played).remove();
  keeper.update(true);
  expect(focused()).toBe(next);
});

test("the focus rests on the table until the turn comes back, and then finds its control", () => {
  press("two");
  at("hand").innerHTML = "";
  keeper.update(false);
  expect(focused()).toBe("felt");
  at("hand").innerHTML = cards("two", "six", "ace");
  keeper.update(true);
  expect(focused()).toBe("two");
});

test("a user who has moved on meanwhile is left where they are", () => {
  press("two");
  at("two").remove();
  keeper.update(false);
  press("hint");
  keeper.update(true);
  expect(focused()).toBe("hint");
});

test("from a button outside the table that vanishes, the focus goes back to the table", () => {
  press("ten");
  press("hint");
  at("hint").remove();
  keeper.update(true);
  expect(focused()).toBe("ten");
});

test("a pointer's user is not put on another control", () => {
  press("two", "pointerdown");
  at("two").remove();
  keeper.update(true);
  keeper.update(true);
  expect(focused()).toBe("felt");
});

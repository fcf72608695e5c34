// @vitest-environment happy-dom
import { afterEach, beforeEach, expect, test } from "vitest";
import { guardGestures } from "./gestures";

let moves: number;
let reached: string[];
let stop: () => void;

beforeEach(() => {
  [moves, reached] = [0, []];
  document.body.innerHTML = `<main>
    <button id="buy">Buy</button><button id="card">Card</button><button id="end">End</button>
    <label><input id="box" type="checkbox"><span id="words">Pass</span></label><input id="field">
  </main>`;
  for (const type of ["click", "keydown"]) {
    document.querySelector("main")?.addEventListener(type, ({ target }) => {
      const { id } = target as Element;
      reached.push(id);
      if (id === "buy" || id === "end") moves += 1;
    });
  }
  stop = guardGestures(() => moves);
});
afterEach(() => stop());

function fire(id: string, event: Event, at: number) {
  Object.defineProperty(event, "timeStamp", { value: at });
  document.getElementById(id)?.dispatchEvent(event);
}

function press(pointerType: string, id: string, at: number, { detail = 1, x = 100 } = {}) {
  const place = { bubbles: true, cancelable: true, clientX: x, clientY: 100 };
  fire(id, new PointerEvent("pointerdown", { ...place, pointerType }), at);
  fire(id, new MouseEvent("click", { ...place, detail }), at);
}

const click = press.bind(null, "mouse");
const tap = press.bind(null, "touch");
const key = (id: string, at: number, init: KeyboardEventInit = {}) =>
  fire(id, new KeyboardEvent("keydown", { bubbles: true, key: "Enter", ...init }), at);

test("a double or triple click makes one move, however slowly the system counts it", () => {
  click("buy", 0);
  click("buy", 700, { detail: 2 });
  click("end", 1400, { detail: 3 });
  expect(reached).toEqual(["buy"]);
});

test("drumming with a finger makes one move, and a tap after a pause makes the next", () => {
  for (const at of [0, 300, 600, 900]) tap(at ? "end" : "buy", at);
  tap("end", 1500);
  expect(reached).toEqual(["buy", "end"]);
});

test("a quick tap somewhere else is a new gesture", () => {
  tap("buy", 0);
  tap("end", 100, { x: 200 });
  expect(reached).toEqual(["buy", "end"]);
});

test("a double tap does not press what its first tap brought up", () => {
  tap("card", 0);
  tap("buy", 150);
  expect(reached).toEqual(["card"]);
});

test("a control that made no move takes every tap, until its label changes", () => {
  tap("card", 0);
  tap("card", 150);
  document.getElementById("card")?.append(": confirm");
  tap("card", 300);
  expect(reached).toEqual(["card", "card"]);
});

test("a tap on a label reaches its checkbox", () => {
  tap("words", 0);
  reached = [];
  tap("box", 0);
  expect(reached).toEqual(["box"]);
});

test("the rest of a double click that opened the table does nothing", () => {
  click("end", 0, { detail: 2 });
  expect(reached).toEqual([]);
});

test("a held or bounced key makes one move", () => {
  key("buy", 0);
  key("end", 100);
  key("end", 900, { repeat: true });
  key("end", 1500);
  expect(reached).toEqual(["buy", "end"]);
});

test("keys may be quick with a Tab between them, and may repeat in a text field", () => {
  key("buy", 0);
  key("card", 50, { key: "Tab" });
  key("end", 100);
  key("field", 150, { key: " ", repeat: true });
  expect(reached).toEqual(["buy", "card", "end", "field"]);
});

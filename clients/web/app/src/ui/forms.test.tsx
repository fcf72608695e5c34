// @vitest-environment happy-dom
import { readFileSync } from "node:fs";
import { type ComponentChildren, render } from "preact";
import { act } from "preact/test-utils";
import { afterEach, expect, test, vi } from "vitest";
import { Form, Input } from "./forms";
import { LIMITS } from "./limits";
import { RequestButton } from "./RequestButton";
import { offline } from "./waiting";

const { body } = document;
const never = () => vi.fn(() => new Promise(() => {}));

afterEach(() => {
  render(null, body);
  offline.value = false;
});

async function send(field: ComponentChildren, typed: string) {
  const action = never();
  render(
    <Form submit="Send" action={action}>
      {field}
    </Form>,
    body,
  );
  const input = body.querySelector("input") as HTMLInputElement;
  input.value = typed;
  await act(() => void input.form?.dispatchEvent(new Event("submit")));
  return { action, input, alert: body.querySelector("[role=alert]")?.textContent };
}

const SECONDS = <Input label="Seconds" type="number" min={1} max={9000} required />;
const NAME = <Input label="Name" maxLength={4} required />;
const RANGE = "“Seconds” must be a whole number from 1 to 9,000.";

test.each([
  [SECONDS, "9001", RANGE],
  [SECONDS, "0", RANGE],
  [SECONDS, "1.5", RANGE],
  [SECONDS, "", "“Seconds” needs to be filled in."],
  [NAME, "  ", "“Name” needs to be filled in."],
  [NAME, "Brünhild", "“Name” can have at most 4 characters, and has 8."],
])("a field explains its limit, and keeps what was typed: %#", async (field, typed, words) => {
  const { action, input, alert } = await send(field, typed);
  expect([alert, input.value, document.activeElement]).toEqual([words, typed, input]);
  expect(input.hasAttribute("maxlength")).toBe(false);
  expect(action).not.toHaveBeenCalled();
});

test.each(["🐉🐉🐉🐉", " Zoe\u0308y\u200e "])("%s counts as four characters", async (typed) => {
  expect((await send(NAME, typed)).action).toHaveBeenCalled();
});

test("a form that was sent offline says that it waits", async () => {
  offline.value = true;
  await send(SECONDS, "9000");
  expect(body.querySelector("[role=status]")?.textContent).toContain("Waiting for the connection");
});

test("so does a button, which asks only once", async () => {
  const action = never();
  offline.value = true;
  render(<RequestButton action={action}>Block</RequestButton>, body);
  for (const _ of [1, 2]) await act(() => body.querySelector("button")?.click());
  expect([body.textContent, action.mock.calls.length]).toEqual(["Waiting…", 1]);
});

test("the limits are the protocol's", () => {
  const spec = readFileSync(`${import.meta.dirname}/../../../../../protocol/spec/asyncapi.json`);
  const { schemas } = JSON.parse(String(spec)).components;
  const { Clock, CreateRequest, RegisterRequest, RedeemRequest } = schemas;
  expect(LIMITS).toEqual({
    text: RedeemRequest.properties.code.maxLength,
    password: RegisterRequest.properties.password.maxLength,
    turnSeconds: Clock.properties.turn_ms.maximum / 1000,
    reserveMinutes: Clock.properties.bank_ms.maximum / 60_000,
    casters: CreateRequest.properties.casters.anyOf[0].maxItems,
  });
});

// @vitest-environment happy-dom
import { render } from "preact";
import { act } from "preact/test-utils";
import { afterEach, expect, test } from "vitest";
import { showToast, Toast } from "../ui/toasts";
import { ToolButton } from "./ToolButton";

const { body } = document;
const toast = () => body.querySelector(".toast")?.textContent;
const press = () => act(() => body.querySelector<HTMLElement>(".tool")?.click());

function show(whyNot?: string) {
  const tool = <ToolButton icon="hint" label="Hint" whyNot={whyNot} onClick={() => {}} />;
  return act(() => render([tool, <Toast key="toast" />], body));
}

afterEach(() => render(null, body));

test("the reason for a refusal goes once it is no longer true", async () => {
  await show("Not your turn.");
  await press();
  await show("Not your turn.");
  expect(toast()).toContain("Not your turn.");
  await show();
  expect(toast()).toBeUndefined();
});

test("other news that has replaced the reason stays", async () => {
  await show("Not your turn.");
  await press();
  showToast("Bob declined.");
  await show();
  expect(toast()).toContain("Bob declined.");
});

/** Whether someone is at this page, as opposed to its having been left open. */

const SIGNS = ["pointerdown", "pointermove", "keydown", "wheel"];

let touchedAt = Number.NEGATIVE_INFINITY;
const notice = () => (touchedAt = Date.now());
for (const sign of SIGNS) addEventListener(sign, notice, { capture: true, passive: true });

/** Loading does not count, since a browser restores tabs and an upgrade reloads them. */
export const touchedWithin = (ms: number) => !document.hidden && Date.now() - touchedAt < ms;

/** Whether leaving the page would lose something that is being written. */
export function isTyping(): boolean {
  const field = document.activeElement as HTMLInputElement | null;
  return !!field?.matches("textarea, input[type=text], input[type=number]") && field.value !== "";
}

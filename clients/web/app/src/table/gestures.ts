/** Keeps a double click, a double tap or a repeated key from doing a second, different thing. */

const REPEAT_MS = 500;
const KEY_REPEAT_MS = 300;
const REPEAT_PX = 24;
const CONTROL = "button, a, input, summary, [role=button]";
const TEXT_FIELD = "textarea, input:not([type=checkbox], [type=radio])";

/** The first press of a gesture. `at` is the time of its latest. */
interface Press {
  at: number;
  /** How many moves had been sent before it. */
  moves: number;
}

interface Click extends Press {
  x: number;
  y: number;
  control: Element;
  label: string | null;
}

/**
 * Swallow the later presses of a gesture if its first made a move, or if another control has come
 * under the pointer since. Returns the function that stops this.
 */
export function guardGestures(movesSent: () => number): () => void {
  let first: Click | undefined;
  let firstKey: Press | undefined;
  let touch = false;
  let clicked = false;
  const near = (event: MouseEvent, { x, y }: Click) =>
    Math.hypot(event.clientX - x, event.clientY - y) <= REPEAT_PX;

  function repeats(event: MouseEvent, control: Element): boolean {
    // The gesture may have begun on the page before this one.
    if (!first) return !clicked && event.detail > 1;
    // Safari does not count taps in `detail`.
    const soon = event.timeStamp - first.at < REPEAT_MS && near(event, first);
    if (movesSent() > first.moves) return event.detail > 1 || soon;
    const changed = control !== first.control || control.textContent !== first.label;
    return changed && (event.detail > 1 || (soon && touch));
  }

  function click(event: MouseEvent): void {
    const byKey = event.detail === 0;
    if (byKey) return;
    const control = controlOf(event.target as Element);
    const { timeStamp: at, clientX: x, clientY: y } = event;
    if (repeats(event, control)) swallow(event, first);
    else first = { at, x, y, control, label: control.textContent, moves: movesSent() };
    clicked ||= !!first;
  }

  function point(event: PointerEvent): void {
    touch = event.pointerType !== "mouse";
    firstKey = undefined;
    if (first && !touch && !near(event, first)) first = undefined;
  }

  function key(event: KeyboardEvent): void {
    const typing = (event.target as Element).matches(TEXT_FIELD);
    const moved = firstKey && movesSent() > firstKey.moves;
    const soon = event.timeStamp - (firstKey?.at ?? 0) < KEY_REPEAT_MS;
    if (typing || !["Enter", " "].includes(event.key)) firstKey = undefined;
    else if (event.repeat || (moved && soon)) swallow(event, firstKey);
    else firstKey = { at: event.timeStamp, moves: movesSent() };
  }

  const stop = new AbortController();
  const options = { capture: true, signal: stop.signal };
  document.addEventListener("click", click, options);
  document.addEventListener("pointerdown", point, options);
  document.addEventListener("pointermove", point, options);
  document.addEventListener("keydown", key, options);
  return () => stop.abort();
}

function swallow(event: Event, gesture: Press | undefined): void {
  if (gesture) gesture.at = event.timeStamp;
  event.preventDefault();
  event.stopPropagation();
}

/** A label passes its click on to its field, which is still one press of one control. */
function controlOf(target: Element): Element {
  return target.closest(CONTROL) ?? target.closest("label")?.control ?? target;
}

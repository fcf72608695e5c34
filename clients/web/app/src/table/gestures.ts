/** Keeps a double click, a double tap or a held key from doing a second, different thing. */

const REPEAT_MS = 450;
const REPEAT_PX = 24;
const CONTROL = "button, a, input, summary, [role=button]";

interface Press {
  at: number;
  x: number;
  y: number;
  control: EventTarget | null;
  /** How many moves had been sent before it. */
  moves: number;
}

/**
 * Swallow the later clicks of a gesture inside `root` if its first click made a move, or if
 * another control has come under the pointer since. Returns the function that stops this.
 */
export function guardGestures(root: HTMLElement, movesSent: () => number): () => void {
  let first: Press | undefined;
  let touch = false;
  const near = (event: MouseEvent, { x, y }: Press) =>
    Math.hypot(event.clientX - x, event.clientY - y) <= REPEAT_PX;

  function repeats(event: MouseEvent, press: Press): boolean {
    const moved = movesSent() > press.moves;
    // Safari does not count taps in `detail`.
    const soon = event.timeStamp - press.at < REPEAT_MS && near(event, press);
    if (moved) return event.detail > 1 || soon;
    return (event.detail > 1 || (soon && touch)) && controlOf(event) !== press.control;
  }

  function click(event: MouseEvent): void {
    const byKey = event.detail === 0;
    if (byKey) return;
    if (first && repeats(event, first)) {
      first.at = event.timeStamp;
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    const { timeStamp: at, clientX: x, clientY: y } = event;
    first = { at, x, y, control: controlOf(event), moves: movesSent() };
  }

  function point(event: PointerEvent): void {
    touch = event.pointerType !== "mouse";
    if (first && !touch && !near(event, first)) first = undefined;
  }

  function key(event: KeyboardEvent): void {
    if (!event.repeat || !["Enter", " "].includes(event.key)) return;
    if (event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    event.stopPropagation();
  }

  const stop = new AbortController();
  const options = { capture: true, signal: stop.signal };
  root.addEventListener("click", click, options);
  root.addEventListener("pointerdown", point, options);
  document.addEventListener("pointermove", point, options);
  root.addEventListener("keydown", key, options);
  return () => stop.abort();
}

function controlOf({ target }: Event): EventTarget | null {
  return target instanceof Element ? (target.closest(CONTROL) ?? target) : target;
}

/** Keeps a keyboard user's place when the control that has the focus is removed, disabled or hidden. */

const CONTROLS = "button, a[href], input, select, summary, [tabindex='0']";

/** Where a control was: its name, and its position among the controls of each of its ancestors. */
interface Place {
  name: string;
  within: { ancestor: Element; index: number }[];
}

const nameOf = (control: Element) =>
  control.getAttribute("aria-label") ?? control.textContent ?? "";
const controlsIn = (parent: Element) => [...parent.querySelectorAll<HTMLElement>(CONTROLS)];
const usable = (control: Element) =>
  control.matches(":not(:disabled, [aria-disabled=true], [tabindex='-1'], dialog *)");

const isGone = (control: Element) =>
  !control.isConnected ||
  control.matches(":disabled") ||
  getComputedStyle(control).visibility === "hidden";

function placeOf(control: HTMLElement, felt: Element): Place {
  const within = [];
  for (let up = control.parentElement; up && felt.contains(up); up = up.parentElement) {
    within.push({ ancestor: up, index: controlsIn(up).indexOf(control) });
  }
  return { name: nameOf(control), within };
}

/** The controls to try, best first: its namesakes, and then its neighbours from the nearest on. */
function successors({ name, within }: Place): HTMLElement[] {
  const near = within.flatMap(({ ancestor, index }) => {
    const all = ancestor.isConnected ? controlsIn(ancestor) : [];
    return [...all.slice(index), ...all.slice(0, index).reverse()].filter(usable);
  });
  return [...near.filter((control) => nameOf(control) === name), ...near];
}

function focusFirst(candidates: (HTMLElement | null)[], options?: FocusOptions): boolean {
  return candidates.some((each) => {
    each?.focus(options);
    return each === document.activeElement;
  });
}

export class FocusKeeper {
  private readonly listening = new AbortController();
  private readonly changes = new MutationObserver(() => this.restore());
  /** What had the focus last, unless the user has since pointed elsewhere. */
  private held: Element | null = null;
  /** The last place on the table that had the focus. */
  private place?: Place;
  /** The focus is resting on the table, until there are moves again. */
  private resting = false;
  private byKeyboard = false;
  private mayMove = false;

  constructor(private readonly frame: HTMLElement) {
    const options = { capture: true, signal: this.listening.signal };
    document.addEventListener("focusin", (event) => this.remember(event.target), options);
    document.addEventListener("keydown", () => this.pressed(true), options);
    document.addEventListener("pointerdown", () => this.pressed(false), options);
    const attributeFilter = ["disabled", "open", "data-sheet"];
    this.changes.observe(frame, { subtree: true, childList: true, attributeFilter });
  }

  /** Say whether the table is taking moves, after each time that it is drawn. */
  update(mayMove: boolean): void {
    this.mayMove = mayMove;
    this.restore();
  }

  close(): void {
    this.listening.abort();
    this.changes.disconnect();
  }

  private get felt(): HTMLElement | null {
    return this.frame.querySelector(".felt");
  }

  private pressed(key: boolean): void {
    this.byKeyboard = key;
    if (key) this.remember(document.activeElement, this.resting);
    else this.held = null;
  }

  private remember(target: EventTarget | null, resting = false): void {
    const { felt } = this;
    const control = target as HTMLElement;
    this.held = this.frame.contains(control) ? control : null;
    this.resting = resting;
    const onTable = felt && control !== felt && felt.contains(control);
    if (onTable && !control.closest("dialog")) this.place = placeOf(control, felt);
  }

  private restore(): void {
    const focused = document.activeElement;
    const { held } = this;
    const lost = held && (focused === held || focused === document.body) && isGone(held);
    const sheet = this.frame.dataset.sheet;
    const ended = sheet === "result" && this.resting;
    if (!lost && !ended && !(this.resting && this.mayMove)) return;
    // A pointer's user is not led to a control that a stray key would then press.
    const place = this.byKeyboard && this.mayMove && this.place;
    if (place && focusFirst(successors(place))) return;
    const result = this.byKeyboard && sheet === "result";
    const panel = result ? this.frame.querySelector<HTMLElement>(".side > .result") : null;
    if (panel) panel.tabIndex = -1;
    focusFirst([panel, this.felt], { preventScroll: true });
    this.resting = this.byKeyboard && !result;
  }
}

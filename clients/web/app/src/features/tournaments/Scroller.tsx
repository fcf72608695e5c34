import type { ComponentChildren } from "preact";

/** A box in which something wide scrolls, so that the page need not. */
export function Scroller({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section class="event-scroller" aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  label: string;
  /** How far it is scrolled at first, and whenever this changes, in pixels. */
  left?: number;
  children: ComponentChildren;
}

/** A box in which something wide scrolls, so that the page need not. */
export function Scroller({ label, left = 0, children }: Props) {
  const box = useRef<HTMLElement>(null);
  useLayoutEffect(() => void box.current?.scrollTo({ left }), [left]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section ref={box} class="event-scroller" aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}

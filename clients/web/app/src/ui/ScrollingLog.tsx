import type { ComponentChildren } from "preact";

/** A list anchored at its end, so that the newest line stays visible. */
export function ScrollingLog({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div class="feed" role="log" aria-label={label} tabIndex={0}>
      <div>{children}</div>
    </div>
  );
}

import type { ComponentChildren } from "preact";

/** A list that scrolls from its end, so that it keeps to the newest line. */
export function ScrollingLog({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div class="feed" role="log" aria-label={label} tabIndex={0}>
      <div>{children}</div>
    </div>
  );
}

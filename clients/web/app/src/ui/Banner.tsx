import type { ComponentChildren } from "preact";
import { classes } from "./classes";
import "./banners.css";

interface Props {
  /** Names the banner's group of text and buttons. */
  label: string;
  text: ComponentChildren;
  class?: string;
  /** Its buttons. */
  children: ComponentChildren;
}

/** News that follows the user from page to page, until they answer it or it ends. */
export function Banner({ label, text, class: kind, children }: Props) {
  return (
    <section class={classes("banner", kind)} aria-label={label}>
      <span class="beacon" />
      <span class="grow" role="status">
        {text}
      </span>
      {children}
    </section>
  );
}

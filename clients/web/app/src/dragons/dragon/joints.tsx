import type { ComponentChildren } from "preact";
import type { Knot, Point } from "../geometry";

export const OUTLINE = 3.4;

/** A layer that poses.css turns about `at`. */
export function Joint(props: { name: string; at?: Point | Knot; children: ComponentChildren }) {
  const style = props.at && { transformOrigin: `${props.at[0]}px ${props.at[1]}px` };
  return (
    <g class={`rig-${props.name}`} style={style}>
      {props.children}
    </g>
  );
}

/** Gives its children their own origin and scale, and keeps their outline as thick as the rest. */
export function Local({ at: [x, y, size], children }: { at: Knot; children: ComponentChildren }) {
  return (
    <g transform={`translate(${x} ${y}) scale(${size})`} stroke-width={OUTLINE / size}>
      {children}
    </g>
  );
}

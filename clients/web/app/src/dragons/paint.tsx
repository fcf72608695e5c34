/** The brushes. Light and shade are flat shapes, so no picture needs a gradient, a clip or an id. */

import type { ComponentChildren } from "preact";
import "./paint.css";

/** A square picture whose shapes are outlined in `ink`. It is decoration. */
export function Picture(props: {
  size: number;
  ink: string;
  line: number;
  children: ComponentChildren;
}) {
  return (
    <svg class="art" viewBox={`0 0 ${props.size} ${props.size}`} aria-hidden="true">
      <g stroke={props.ink} stroke-width={props.line}>
        {props.children}
      </g>
    </svg>
  );
}

/** A colour with the picture's outline around it. */
export function Shape({ d, fill, opacity }: { d: string; fill: string; opacity?: number }) {
  return <path d={d} fill={fill} fill-opacity={opacity} />;
}

/** A colour with no outline. */
export function Tint({ d, fill, opacity }: { d: string; fill: string; opacity?: number }) {
  return <path d={d} fill={fill} fill-opacity={opacity} stroke="none" />;
}

export function Line(props: { d: string; width: number; stroke?: string; opacity?: number }) {
  const { d, width, stroke, opacity } = props;
  return <path d={d} fill="none" stroke={stroke} stroke-width={width} stroke-opacity={opacity} />;
}

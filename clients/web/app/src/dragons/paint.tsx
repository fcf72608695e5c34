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

/** One stroke of a brush, for a picture that is written as a list. Only a line has a width. */
export type Layer =
  | readonly [brush: "shape" | "tint", colour: string, path: string]
  | readonly [brush: "line", colour: string, path: string, width: number];

/** Paints them from first to last. */
export function paint(layers: Layer[]) {
  return layers.map((layer) => {
    if (layer[0] === "line") return <Line stroke={layer[1]} d={layer[2]} width={layer[3]} />;
    const Brush = layer[0] === "shape" ? Shape : Tint;
    return <Brush fill={layer[1]} d={layer[2]} />;
  });
}

/** Panning and zooming, by mouse, wheel and fingers. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { centre, type Point, WIDTH } from "./hexes";

/** Scales are pixels per unit of the drawing. Below TOUCH_SCALE a hex is too small to tap. */
const MAX_SCALE = 2.6;
const TOUCH_SCALE = 0.9;
/** A map that would have to be drawn smaller than this begins zoomed in. */
const LEGIBLE_SCALE = 0.62;
const DRAG_PX = 6;

const clamp = (value: number, low: number, high: number) => Math.min(high, Math.max(low, value));

interface Shot {
  x: number;
  y: number;
  scale?: number;
}

export function useCamera([reachX, reachY]: Point) {
  const ref = useRef<HTMLDivElement>(null);
  const [[width, height], setSize] = useState<Point>([0, 0]);
  const [wanted, setWanted] = useState<Shot>({ x: 0, y: 0 });
  const [gliding, setGliding] = useState(false);
  const fingers = useRef(new Map<number, Point>()).current;
  const dragged = useRef(false);

  useLayoutEffect(() => {
    const box = ref.current;
    if (!box) return;
    const measure = () => setSize([box.clientWidth, box.clientHeight]);
    const observer = new ResizeObserver(measure);
    measure();
    observer.observe(box);
    return () => observer.disconnect();
  }, []);

  const whole = Math.min(width / reachX, height / reachY) / 2 || 1;
  const settle = (shot: Shot) => {
    const scale = clamp(
      shot.scale ?? (whole < LEGIBLE_SCALE ? TOUCH_SCALE : whole),
      whole,
      MAX_SCALE,
    );
    // When zoomed in, allow panning past the edge, so that the controls do not cover it.
    const margin = Math.min(48, (scale - whole) * 200) / scale;
    const slackX = Math.max(0, reachX + margin - width / scale / 2);
    const slackY = Math.max(0, reachY + margin - height / scale / 2);
    return { x: clamp(shot.x, -slackX, slackX), y: clamp(shot.y, -slackY, slackY), scale };
  };
  const shot = settle(wanted);

  const change = (glide: boolean, next: (now: Required<Shot>) => Partial<Shot>) => {
    setGliding(glide);
    setWanted((before) => ({ ...before, ...next(settle(before)) }));
  };
  const pan = ([dx, dy]: Point, glide = true) =>
    change(glide, ({ x, y, scale }) => ({ x: x + dx / scale, y: y + dy / scale }));
  /** The point `about`, in pixels from the middle, stays where it is. */
  const zoom = (factor: number, about?: Point) =>
    change(!about, ({ x, y, scale }) => {
      const next = clamp(scale * factor, whole, MAX_SCALE);
      const [[dx, dy], shift] = [about ?? [0, 0], 1 / scale - 1 / next];
      return { x: x + dx * shift, y: y + dy * shift, scale: next };
    });
  const offset = (event: MouseEvent): Point => {
    const { left = 0, top = 0 } = ref.current?.getBoundingClientRect() ?? {};
    return [event.clientX - left - width / 2, event.clientY - top - height / 2];
  };
  const lift = (event: PointerEvent) => void fingers.delete(event.pointerId);

  const handlers = {
    onPointerDown(event: PointerEvent) {
      if (event.button) return;
      if (event.isPrimary) fingers.clear();
      fingers.set(event.pointerId, offset(event));
      dragged.current = fingers.size > 1;
    },
    onPointerMove(event: PointerEvent) {
      const [from, to] = [fingers.get(event.pointerId), offset(event)];
      if (!from) return;
      if (!event.buttons) return lift(event);
      const [dx, dy] = [from[0] - to[0], from[1] - to[1]];
      if (!dragged.current && Math.hypot(dx, dy) < DRAG_PX) return;
      dragged.current = true;
      ref.current?.setPointerCapture(event.pointerId);
      fingers.set(event.pointerId, to);
      const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
      pan([dx / fingers.size, dy / fingers.size], false);
      if (!other) return;
      const gap = ([x, y]: Point) => Math.hypot(x - other[0], y - other[1]) || 1;
      zoom(gap(to) / gap(from), [(to[0] + other[0]) / 2, (to[1] + other[1]) / 2]);
    },
    onPointerUp: lift,
    onPointerCancel: lift,
    onClickCapture(event: MouseEvent) {
      if (dragged.current) event.stopPropagation();
      dragged.current = false;
    },
    onWheel(event: WheelEvent) {
      // With the whole map in view there is nothing to zoom out to, and the page may scroll.
      if (event.deltaY > 0 && shot.scale === whole) return;
      event.preventDefault();
      zoom(
        Math.exp(-clamp(event.deltaY * (event.deltaMode ? 30 : 1), -120, 120) / 450),
        offset(event),
      );
    },
  };

  const [left, top] = [width / 2 - shot.x * shot.scale, height / 2 - shot.y * shot.scale];
  return {
    ref,
    handlers,
    gliding,
    width,
    transform: `translate(${left}px, ${top}px) scale(${shot.scale})`,
    pan,
    zoom,
    showAll: () => change(true, () => ({ x: 0, y: 0, scale: 0 })),
    /** Centre on a hex, unless it and its neighbours are already in view. */
    reveal(hex: string) {
      const [x, y] = centre(hex);
      const shows = (gap: number, room: number) =>
        (Math.abs(gap) + 2 * WIDTH) * shot.scale < room / 2;
      if (fingers.size || (shows(x - shot.x, width) && shows(y - shot.y, height))) return;
      change(true, () => ({ x, y }));
    },
  };
}

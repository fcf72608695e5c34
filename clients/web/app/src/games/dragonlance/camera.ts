/** Panning and zooming, by mouse, wheel and fingers. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { centre, type Point, WIDTH } from "./hexes";
import type { Subject } from "./subject";

/** Scales are pixels per unit of the drawing. */
const MAX_SCALE = 2.6;
/** A hex is then 42 px wide, which a finger can hit. */
const TOUCH_SCALE = 42 / WIDTH;
/** The altitudes on the dragons are then 12 px high. */
const READING_SCALE = 0.9;
/** A map that would have to be drawn smaller than this is shown in part. */
const LEGIBLE_SCALE = 0.75;
/** How many hexes are kept in view beyond the one that matters. */
const MARGIN = 1.8;
const DRAG_PX = 6;

const clamp = (value: number, low: number, high: number) => Math.min(high, Math.max(low, value));

interface Shot {
  x: number;
  y: number;
  /** 0 shows the whole map, whatever the size of the window. */
  scale: number;
}

export function useCamera([reachX, reachY]: Point) {
  const ref = useRef<HTMLDivElement>(null);
  const [[width, height], setSize] = useState<Point>([0, 0]);
  const [wanted, setWanted] = useState<Shot>({ x: 0, y: 0, scale: 0 });
  const [gliding, setGliding] = useState(false);
  const fingers = useRef(new Map<number, Point>()).current;
  const dragged = useRef(false);
  /** The user has moved the camera, so it keeps a closer zoom and does not follow others' moves. */
  const steered = useRef(false);

  useLayoutEffect(() => {
    const box = ref.current;
    if (!box) return;
    let before = box.clientHeight;
    const measure = () => {
      // The top edge stays put, so that no hex slides from under a finger as the dock grows.
      const grown = box.clientHeight - before;
      before = box.clientHeight;
      setSize([box.clientWidth, box.clientHeight]);
      setGliding(false);
      setWanted((shot) => ({ ...shot, y: shot.y + grown / 2 / (shot.scale || 1) }));
    };
    const observer = new ResizeObserver(measure);
    measure();
    observer.observe(box);
    return () => observer.disconnect();
  }, []);

  const whole = Math.min(width / reachX, height / reachY) / 2 || 1;
  const settle = (shot: Shot) => {
    const scale = clamp(shot.scale, whole, MAX_SCALE);
    // When zoomed in, allow panning past the edge, so that the controls do not cover it.
    const margin = Math.min(48, (scale - whole) * 200) / scale;
    const slackX = Math.max(0, reachX + margin - width / scale / 2);
    const slackY = Math.max(0, reachY + margin - height / scale / 2);
    return { x: clamp(shot.x, -slackX, slackX), y: clamp(shot.y, -slackY, slackY), scale };
  };
  const shot = settle(wanted);

  const change = (glide: boolean, next: (now: Shot) => Partial<Shot>) => {
    setGliding(glide);
    setWanted((before) => ({ ...before, ...next(settle(before)) }));
  };
  const steer: typeof change = (glide, next) => {
    steered.current = true;
    change(glide, next);
  };
  const pan = ([dx, dy]: Point, glide = true) =>
    steer(glide, ({ x, y, scale }) => ({ x: x + dx / scale, y: y + dy / scale }));
  /** The point `about`, in pixels from the middle, stays where it is. */
  const zoom = (factor: number, about?: Point) =>
    steer(!about, ({ x, y, scale }) => {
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

  /** The middle nearest to `aim` from which a hex is seen with `margin` hexes around it. */
  const keeping = (hex: string, aim: Point, scale: number, margin: number) => {
    const [x, y] = centre(hex);
    const room = (size: number) => Math.max(0, size / scale / 2 - margin * WIDTH);
    return {
      x: clamp(aim[0], x - room(width), x + room(width)),
      y: clamp(aim[1], y - room(height), y + room(height)),
    };
  };

  const [left, top] = [width / 2 - shot.x * shot.scale, height / 2 - shot.y * shot.scale];
  return {
    ref,
    handlers,
    gliding,
    size: `${width} ${height}`,
    transform: `translate(${left}px, ${top}px) scale(${shot.scale})`,
    pan,
    zoom,
    showsAll: shot.scale === whole,
    closeIn({ hex, toward }: Subject) {
      const scale = Math.max(TOUCH_SCALE, whole * 1.4);
      steer(true, () => ({ scale, ...keeping(hex, centre(toward), scale, MARGIN) }));
    },
    showAll: () => steer(true, () => ({ x: 0, y: 0, scale: 0 })),
    /** Look at a subject, from close enough to choose hexes if `close`, and else to read them. */
    frame({ hex, toward }: Subject, close: boolean) {
      const cramped = whole < LEGIBLE_SCALE;
      const touch = close && (cramped || matchMedia("(pointer: coarse)").matches);
      const least = touch ? TOUCH_SCALE : cramped ? READING_SCALE : 0;
      if (fingers.size || (steered.current && !close)) return;
      const kept = steered.current && shot.scale > Math.max(least, whole);
      steered.current = kept;
      change(true, (now) => {
        const scale = kept ? now.scale : least;
        const aim = close ? centre(toward) : ([now.x, now.y] as const);
        return { scale, ...keeping(hex, aim, Math.max(scale, whole), MARGIN) };
      });
    },
    /** Move no further than it takes to have a hex in view. */
    reveal(hex: string) {
      change(true, ({ x, y, scale }) => keeping(hex, [x, y], scale, 0.6));
    },
  };
}

/** The camera's buttons. */

import type { ComponentChildren } from "preact";
import { Icon } from "../../table/kit";
import { Glyph } from "./art";
import type { useCamera } from "./camera";
import type { Subject } from "./subject";

export const ZOOM = 1.4;

export function Zoom({
  camera,
  subject,
}: {
  camera: ReturnType<typeof useCamera>;
  subject?: Subject;
}) {
  const button = (label: string, face: ComponentChildren, onClick: () => void) => (
    <button type="button" class="button small square" aria-label={label} onClick={onClick}>
      {face}
    </button>
  );
  return (
    <div class="dl-zoom">
      <span>
        {button("Zoom in", <Icon name="plus" />, () => camera.zoom(ZOOM))}
        {button("Zoom out", <Icon name="minus" />, () => camera.zoom(1 / ZOOM))}
      </span>
      {camera.showsAll && subject
        ? button("Show the action", <Glyph name="sights" />, () => camera.closeIn(subject))
        : button("Show the whole map", <Glyph name="whole" />, camera.showAll)}
    </div>
  );
}

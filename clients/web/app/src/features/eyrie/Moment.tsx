import type { ComponentChildren } from "preact";
import type { Dragon } from "wyrmhall-client";
import { DragonArt } from "../../dragons";
import { Perch, Sky } from "./Scenery";
import "./moment.css";

interface Props {
  /** The egg, or the younger dragon. */
  before: ComponentChildren;
  dragon: Dragon;
  /** What is said once the dragon has appeared. */
  children: ComponentChildren;
}

/** A hatching or a new age: what was there trembles, and in a flash the dragon takes its place. */
export function Moment({ before, dragon, children }: Props) {
  return (
    <div class="moment stack">
      <Sky>
        <span class="moment-rays" />
        <Perch>
          <span class="moment-before">{before}</span>
          <span class="moment-after">
            <DragonArt dragon={dragon} pose="happy" />
          </span>
        </Perch>
        <span class="moment-flash" />
      </Sky>
      <div class="moment-words stack">{children}</div>
    </div>
  );
}

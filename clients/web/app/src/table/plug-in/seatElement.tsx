/** `<wyrmhall-seat seat="0">`: the app's `SeatTag`, for a table written with any framework. */

import type { Signal } from "@preact/signals";
import { render } from "preact";
import type { SeatInfo } from "../contract";
import { SeatTag } from "../SeatTag";

const TAG = "wyrmhall-seat";
const seatsByRoot = new WeakMap<Element, Signal<SeatInfo[]>>();

function LiveTag({ seats, index }: { seats: Signal<SeatInfo[]>; index: number }) {
  const seat = seats.value[index];
  return seat ? <SeatTag seat={seat} /> : null;
}

class SeatElement extends HTMLElement {
  static observedAttributes = ["seat"];

  connectedCallback(): void {
    const root = this.closest(".plug-in");
    const seats = root && seatsByRoot.get(root);
    render(seats && <LiveTag seats={seats} index={Number(this.getAttribute("seat"))} />, this);
  }

  attributeChangedCallback(): void {
    if (this.isConnected) this.connectedCallback();
  }

  disconnectedCallback(): void {
    render(null, this);
  }
}

/** Have the seat elements within `root` show these seats. */
export function provideSeats(root: Element, seats: Signal<SeatInfo[]>): void {
  seatsByRoot.set(root, seats);
  if (!customElements.get(TAG)) customElements.define(TAG, SeatElement);
}

/** Where each seat sits around the pile. */

import type { GameView } from "./model";

/** Places on the rim, from -1 to 1 each way, by seat count: clockwise from the near edge. */
const RIM: Record<number, string> = {
  2: "0,1 0,-1",
  3: "0,1 -1,-.6 1,-.6",
  4: "0,1 -1,0 0,-1 1,0",
  5: "0,1 -1,.2 -.5,-1 .5,-1 1,.2",
  6: "0,1 -1,.5 -1,-.5 0,-1 1,-.5 1,.5",
  7: "0,1 -1,.65 -1,-.2 -.45,-1 .45,-1 1,-.2 1,.65",
  8: "0,1 -.9,.9 -1,0 -.9,-.9 0,-1 .9,-.9 1,0 .9,.9",
};

export function place(view: GameView, seat: number) {
  const size = view.seats.length;
  const order = (seat - (view.seat ?? 0) + size) % size;
  const [x = "0", y = "0"] = RIM[size]?.split(" ")[order]?.split(",") ?? [];
  return { "--x": x, "--y": y };
}

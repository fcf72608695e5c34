/** All that a game's table imports from the rest of the app. */

export { Dialog } from "../ui/Dialog";
export { Icon } from "../ui/Icon";
export { capital, classes, list, plural, same } from "../ui/words";
export type * from "./contract";
export { FlightLayer, type Trip } from "./Flights";
export { SeatMark, SeatTag, seatColor, who, whose } from "./SeatTag";

/** All that a game's table imports from the rest of the app. */

export { noteTable, tableNote } from "../session/tableNotes";
export { classes } from "../ui/classes";
export { Dialog } from "../ui/Dialog";
export { Icon } from "../ui/Icon";
export { same } from "../ui/same";
export { capital, list, plural } from "../ui/words";
export type * from "./contract";
export { FlightLayer, type Trip } from "./FlightLayer";
export { SeatMark, SeatTag } from "./SeatTag";
export { seatColor, who, whose } from "./seats";
export { useChoice } from "./useChoice";

/** The interface that authors are given. The app is checked against the very file that they get. */
export type * from "../../../../../../server/wyrmhall/engine/wyrmhall-table";

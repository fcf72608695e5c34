import type * as Game from "wyrmhall-client/games/dragonlance";
import type { View as AnyView, TableProps } from "../../table/kit";

export type {
  Attack,
  Board,
  Cast,
  DragonView,
  Fighter,
  Map as HexMap,
  Move,
  Throw,
} from "wyrmhall-client/games/dragonlance";

/** Several steps of one dragon, which the log tells as one. The server never sends this. */
export interface Flown {
  kind: "flown";
  dragon: string;
  hexes: number;
  altitude: number;
}

export type Event = Game.Event | Flown;
export type Shapes = Omit<Game.Shapes, "event"> & { event: Event };
export type View = AnyView<Shapes>;
export type Props = TableProps<Shapes>;

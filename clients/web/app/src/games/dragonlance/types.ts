import type { Shapes } from "wyrmhall-client/games/dragonlance";
import type { View as AnyView, TableProps } from "../../table/kit";

export type {
  Attack,
  Board,
  Cast,
  DragonView,
  Event,
  Fighter,
  Map as HexMap,
  Move,
  Shapes,
  Throw,
} from "wyrmhall-client/games/dragonlance";

export type View = AnyView<Shapes>;
export type Props = TableProps<Shapes>;

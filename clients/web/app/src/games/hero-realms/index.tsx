import type { Shapes } from "wyrmhall-client/games/hero-realms";
import type { GameTable, TableProps } from "../../table/kit";
import { Dock } from "./Dock";
import { lesson } from "./lessons";
import { Market } from "./Market";
import { TableContext } from "./model";
import { Player } from "./Player";
import { Reference } from "./Reference";
import { OpenSheet } from "./Sheets";
import { Stage } from "./Stage";
import { breakdown, describeEnd, describeEvent } from "./story";
import { useControls } from "./useControls";
import { asking, describeMove } from "./words";
import "./styles/cards.css";
import "./styles/chips.css";
import "./styles/dock.css";
import "./styles/players.css";
import "./styles/sheets.css";
import "./styles/symbols.css";
import "./styles/table.css";

function Table(props: TableProps<Shapes>) {
  const { controls, sheet, back } = useControls(props);
  const near = props.seat ?? 0;
  const size = props.seats.length;
  const others = Array.from({ length: size - 1 }, (_, step) => (near + step + 1) % size);
  const side = props.board.sides.find((seats) => seats.includes(near));
  const allied = (seat: number) => Number(side?.includes(seat));
  return (
    <TableContext.Provider value={controls}>
      <div class="hr-table">
        <div class="hr-board">
          <div class="hr-others" data-count={others.length}>
            {others
              .toSorted((a, b) => allied(a) - allied(b))
              .map((seat) => (
                <Player key={seat} seat={seat} />
              ))}
          </div>
          <Market near={near} />
          <Stage near={near} />
        </div>
        <Dock near={near} />
        {sheet && <OpenSheet key={sheet.show} sheet={sheet} onClose={back} />}
      </div>
    </TableContext.Provider>
  );
}

export default {
  Table,
  asking,
  describeEvent,
  describeMove,
  describeEnd,
  breakdown,
  lesson,
  Reference,
  knockedOut: ({ board, seats }) =>
    seats.map(({ index }) => index).filter((seat) => !board.players[seat]?.health),
  scoreLabel: "Health",
  score: (seat, { board }) => board.players[seat]?.health,
} satisfies GameTable<Shapes>;

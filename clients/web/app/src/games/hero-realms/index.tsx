import { useEffect, useRef, useState } from "preact/hooks";
import type { Shapes } from "wyrmhall-client/games/hero-realms";
import type { GameTable, TableProps } from "../../table/kit";
import { Hand, Market, PileDialog } from "./CardAreas";
import { type Browsing, question, TableContext } from "./model";
import { Player } from "./Player";
import { Reference } from "./Reference";
import { Bar, Stage } from "./Turn";
import { asking, describeEnd, describeEvent, describeMove, lesson } from "./words";
import "./cards.css";
import "./players.css";
import "./table.css";
import "./tiles.css";

function Table(props: TableProps<Shapes>) {
  const [pile, browse] = useState<Browsing>();
  const root = useRef<HTMLDivElement>(null);
  const asked = question(props)?.kind;
  // On a phone, the cards that answer a question may be off the screen.
  useEffect(() => {
    const answer = asked && root.current?.querySelector(".playable, .hr-aim, .hr-strike");
    answer?.scrollIntoView({ block: "nearest" });
  }, [asked]);
  const near = props.seat ?? 0;
  const size = props.seats.length;
  const others = Array.from({ length: size - 1 }, (_, step) => (near + step + 1) % size);
  return (
    <TableContext.Provider value={{ ...props, browse }}>
      <div class="hr-table" ref={root}>
        <div class="hr-others" data-count={others.length}>
          {others.map((seat) => (
            <Player key={seat} seat={seat} />
          ))}
        </div>
        <Market near={near} />
        <Stage near={near} />
        <div class="hr-home">
          <Player seat={near} near />
          <Hand seat={near} />
        </div>
        <Bar near={near} />
        {pile && <PileDialog pile={pile} onClose={() => browse(undefined)} />}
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
  lesson,
  Reference,
  knockedOut: ({ board, seats }) =>
    seats.map(({ index }) => index).filter((seat) => !board.players[seat]?.health),
  scoreLabel: "Health",
} satisfies GameTable<Shapes>;

import { classes } from "../../table/kit";
import { Card } from "./Card";
import { CardButton } from "./CardButton";
import { face, useTable } from "./model";

const SLOTS = [0, 1, 2, 3, 4];
const FIRE_GEM = "fire-gem";

function Stall({ card, slot, near }: { card?: string; slot?: number; near: number }) {
  const table = useTable();
  const sale = table.events.find((event) => event.kind === "buy" && event.slot === slot);
  return (
    <li class="hr-stall">
      {card ? (
        <CardButton
          key={card}
          spot={{ card, zone: "market" }}
          count={slot === undefined ? table.board.fire_gems : 1}
        />
      ) : (
        <span class="hr-gap">Sold out</span>
      )}
      {sale?.kind === "buy" && (
        <span
          key={table.seq}
          class={classes("hr-sold", sale.seat === near && "near")}
          aria-hidden="true"
        >
          <Card brief card={sale.card} face={face(table, sale.card)} />
        </span>
      )}
    </li>
  );
}

export function Market({ near }: { near: number }) {
  const { board, open } = useTable();
  return (
    <section class="hr-market" aria-label="Market">
      <div class="hr-supply">
        <h2>Market</h2>
        <span>
          Round {board.round} of {board.max_rounds}
        </span>
        <span>{board.market_deck} to come</span>
        <button type="button" onClick={() => open({ show: "sacrificed" })}>
          {board.sacrificed.length} sacrificed
        </button>
      </div>
      <ul>
        {SLOTS.map((slot) => (
          <Stall key={slot} card={board.market[slot]} slot={slot} near={near} />
        ))}
        <Stall card={board.fire_gems ? FIRE_GEM : undefined} near={near} />
      </ul>
    </section>
  );
}

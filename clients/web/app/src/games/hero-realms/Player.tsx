/** A player's banner. Pressing it opens their sheet, which has their cards in full. */

import { classes, SeatTag, seatColor, who, whose } from "../../table/kit";
import { Glyph, subjectOf } from "./art";
import { Defense, Pip, tint } from "./Card";
import { CardList, Chip, Chips } from "./CardButton";
import {
  face,
  type GameView,
  handOf,
  isChampion,
  partner,
  pieces,
  player,
  shortName,
  tally,
  useTable,
} from "./model";
import { recap } from "./story";
import { cardList } from "./words";

/** The health that the latest entry gave to a seat or took from it. */
function healthChange(view: GameView, seat: number): number {
  const body = [seat, partner(view, seat)];
  let change = 0;
  for (const event of view.events) {
    const heals = event.kind === "bounty" || (event.kind === "gain" && event.gain === "health");
    if (heals && body.includes(event.seat)) change += event.amount;
    if (event.kind === "attack" && body.includes(event.target)) change -= event.amount;
  }
  return change;
}

function Health({ seat }: { seat: number }) {
  const table = useTable();
  const change = healthChange(table, seat);
  return (
    <span class="hr-health-badge">
      <Pip of="health" amount={player(table, seat).health} />
      {change !== 0 && (
        <span key={table.seq} class={classes("hr-float", change < 0 && "loss")} aria-hidden="true">
          {change < 0 ? `−${-change}` : `+${change}`}
        </span>
      )}
    </span>
  );
}

export function Pools({ seat }: { seat: number }) {
  const { gold, combat } = player(useTable(), seat);
  return (
    <span class="hr-pools">
      <Pip key={`gold ${gold}`} of="gold" amount={gold} />
      <Pip key={`combat ${combat}`} of="combat" amount={combat} />
    </span>
  );
}

/** How a seat stands to the `near` one, where the format makes that matter. */
function relation(view: GameView, seat: number, near: number): string | undefined {
  const team = view.seats[seat]?.team;
  if (view.seat === null && team !== undefined) return `Team ${team + 1}`;
  if (seat === near) return undefined;
  if (team !== undefined && team === view.seats[near]?.team) return "Teammate";
  const { prey, role } = player(view, near);
  if (role === "commander" && prey.includes(seat)) return "Your target";
  if (!view.options.format?.startsWith("hunter")) return undefined;
  const yours = view.seats[near]?.you;
  if (prey.includes(seat)) return `${whose(view, near)} prey`;
  return player(view, seat).prey.includes(near)
    ? `Hunts ${yours ? "you" : who(view, near)}`
    : undefined;
}

export function Badges({ seat }: { seat: number }) {
  const table = useTable();
  const { role, status, guarded, must_discard } = player(table, seat);
  const stance = relation(table, seat, table.seat ?? 0);
  return (
    <>
      {stance && <span class={classes("badge", stance === "Teammate" && "good")}>{stance}</span>}
      {role === "emperor" && <span class="badge gold">Emperor</span>}
      {status === "out" && <span class="badge bad">Defeated</span>}
      {status === "done" && !table.finished && <span class="badge">Done</span>}
      {guarded && <span class="badge hr-guarded">Guarded</span>}
      {must_discard && <span class="badge bad">Discards {must_discard}</span>}
    </>
  );
}

/** A champion in a crowded banner: its picture and its defense. */
function Token({ card }: { card: string }) {
  const table = useTable();
  const printed = face(table, card);
  return (
    <span class={classes("hr-token", tint(printed))}>
      <Glyph shape={subjectOf(card, printed)} />
      <span class="hr-token-name">{shortName(table, card)}</span>
      <Defense face={printed} />
    </span>
  );
}

/** A hand that a caster or a replay shows: whole cards in a duel, and small ones in a crowd. */
function OpenHand({ seat, cards }: { seat: number; cards: string[] }) {
  const table = useTable();
  const label = `${whose(table, seat)} hand`;
  if (table.seats.length === 2) {
    return (
      <div class="hr-hand hr-open-hand">
        <CardList cards={cards} zone="hand" seat={seat} label={label} />
      </div>
    );
  }
  return (
    <ul class="hr-chips hr-open-hand" aria-label={label}>
      {tally(cards).map(([card, count]) => (
        <li key={card}>
          <Chip spot={{ card, zone: "hand", seat }} count={count} />
        </li>
      ))}
    </ul>
  );
}

/** The `near` seat's banner omits its hand and champions, which the table shows. */
export function Player({ seat, near }: { seat: number; near?: boolean }) {
  const table = useTable();
  const info = table.seats[seat];
  if (!info) return null;
  const { status, hand, deck, discard, gold, combat } = player(table, seat);
  const { turn, shared_pools } = table.board;
  const spending = turn.length > 1 && (status === "acting" || shared_pools);
  const champions = near ? [] : pieces(table, seat).filter((piece) => isChampion(table, piece));
  const duel = table.seats.length === 2;
  const cards = near ? undefined : handOf(table, seat);
  // A player needs the room for their own hand, so a teammate's is only named.
  const watching = table.seat === null;
  const story = !near && recap(table, seat);
  return (
    <section
      class={classes("hr-player", info.toMove && "acting", status === "out" && "out")}
      style={{ "--seat": seatColor(seat) }}
      aria-label={info.name}
    >
      <button
        type="button"
        class="hr-banner"
        aria-haspopup="dialog"
        onClick={() => table.open({ show: "player", seat })}
      >
        <Health seat={seat} />
        <SeatTag
          seat={{ ...info, name: who(table, seat), you: false, time: undefined, toMove: false }}
        />
        <span class="hr-facts">
          <span class="hr-piles">
            {!near && <span>Hand {hand}</span>} <span>Deck {deck}</span>{" "}
            <span>Discard {discard.length}</span>
          </span>
          <Badges seat={seat} />
          {!near && spending && gold + combat > 0 && <Pools seat={seat} />}
          {!duel && champions.map(({ key, card }) => <Token key={key} card={card} />)}
        </span>
        {cards && cards.length > 0 && !watching && (
          <span class="hr-open-hand">Holds {cardList(table, cards)}</span>
        )}
        {story && <span class="hr-recap">{story}</span>}
      </button>
      {duel && champions.length > 0 && (
        <Chips seat={seat} pieces={champions} label={`${whose(table, seat)} champions`} />
      )}
      {cards && watching && <OpenHand seat={seat} cards={cards} />}
    </section>
  );
}

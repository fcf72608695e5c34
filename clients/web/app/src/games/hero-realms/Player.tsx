/** A player's banner: health, piles, champions, and the buttons to attack them. */

import type { Move } from "wyrmhall-client/games/hero-realms";
import { classes, list, SeatTag, seatColor, who, whose } from "../../table/kit";
import { Glyph, Picture } from "./art";
import { CardBack, Pip, tint } from "./Card";
import {
  type Browsing,
  face,
  type GameView,
  handOf,
  isChampion,
  latestTurn,
  offered,
  pieces,
  player,
  press,
  shortName,
  tally,
  useTable,
} from "./model";
import { Name, Tiles } from "./Tile";
import { cardList } from "./words";

interface PileProps {
  label: string;
  count: number;
  /** Absent where the cards are hidden. */
  inside?: Browsing;
  /** The card that lies face up on it. */
  top?: string;
}

export function Pile({ label, count, inside, top }: PileProps) {
  const table = useTable();
  const printed = top ? face(table, top) : undefined;
  const content = (
    <>
      <span class={classes("hr-stack", printed ? tint(printed) : count === 0 && "bare")}>
        {top && printed && <Picture card={top} face={printed} />}
        {!top && count > 0 && <CardBack />}
      </span>
      <b>{count}</b> {label}
    </>
  );
  if (!inside) return <span class="hr-pile">{content}</span>;
  return (
    <button type="button" class="hr-pile" onClick={() => table.browse(inside)}>
      <span class="sr-only">{inside.title}:</span> {content}
    </button>
  );
}

function Piles({ seat }: { seat: number }) {
  const table = useTable();
  const { hand, deck, deck_top, discard } = player(table, seat);
  const owner = whose(table, seat);
  const top = deck_top && `On top: ${cardList(table, deck_top.toReversed())}.`;
  const inDeck: Browsing = {
    title: `${owner} deck`,
    cards: (view) => view.hands[seat]?.deck ?? player(view, seat).deck_top ?? [],
    note: `The order is secret. ${top ?? ""}`,
  };
  const discarded: Browsing = {
    title: `${owner} discard pile`,
    cards: (view) => player(view, seat).discard.toReversed(),
  };
  return (
    <div class="hr-piles own">
      <Pile label="hand" count={hand} />
      <Pile label="deck" count={deck} inside={table.hands[seat] || top ? inDeck : undefined} />
      <Pile label="discard" count={discard.length} inside={discarded} top={discard.at(-1)} />
    </div>
  );
}

/** The health that the latest entry gave to a seat or took from it. */
function healthChange(view: GameView, seat: number): number {
  const { shared_health, sides } = view.board;
  const body = (shared_health && sides.find((side) => side.includes(seat))) || [seat];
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

function Badges({ seat }: { seat: number }) {
  const table = useTable();
  const { role, status, guarded, must_discard, prey } = player(table, seat);
  const team = table.seats[seat]?.team;
  const mine = table.seat === null ? undefined : table.seats[table.seat]?.team;
  const hunting = table.options.format?.startsWith("hunter") && status !== "out";
  const allied = team === mine && seat !== table.seat;
  return (
    <div class="hr-badges">
      {team !== undefined && (
        <span class={classes("badge", team === mine && "good")}>
          {allied ? "Teammate" : `Team ${team + 1}`}
        </span>
      )}
      {role === "emperor" && <span class="badge gold">Emperor</span>}
      {hunting && <span class="badge">Hunts seat {list(prey.map((each) => each + 1))}</span>}
      {status === "out" && <span class="badge bad">Defeated</span>}
      {status === "done" && <span class="badge">Done</span>}
      {guarded && (
        <span class="badge">
          <Glyph shape="shield" /> Guarded
        </span>
      )}
      {must_discard && <span class="badge bad">Must discard {must_discard}</span>}
    </div>
  );
}

export function StrikeButton({ move }: { move: Move }) {
  const table = useTable();
  const target = <span class="sr-only">{"target" in move && who(table, move.target)}</span>;
  return (
    <button type="button" class="button small hr-strike" {...press(table, move)}>
      {move.do === "attack" ? (
        <>
          Attack {target} <Pip of="combat" amount={move.amount} />
        </>
      ) : (
        <>Make {target} discard</>
      )}
    </button>
  );
}

function recap(view: GameView, seat: number): string {
  const events = latestTurn(view, seat);
  const bought = events.flatMap((event) => (event.kind === "buy" ? event.card : []));
  const stunned = events.flatMap((e) => (e.kind === "stun" ? shortName(view, e.card) : []));
  const dealt = events.reduce((sum, e) => sum + (e.kind === "attack" ? e.amount : 0), 0);
  const deeds = [
    dealt && `attacked for ${dealt}`,
    stunned.length && `stunned ${list(stunned)}`,
    bought.length && `bought ${cardList(view, bought)}`,
  ];
  return list(deeds.filter((deed) => typeof deed === "string"));
}

/** A seat's banner. The `near` seat's omits its hand and champions, which the table shows. */
export function Player({ seat, near }: { seat: number; near?: boolean }) {
  const table = useTable();
  const info = table.seats[seat];
  if (!info) return null;
  const { status, gold, combat } = player(table, seat);
  const inPlay = pieces(table, seat);
  const champions = inPlay.filter((piece) => isChampion(table, piece));
  const strikes = offered(table, { target: seat }).filter((move) => !("piece" in move));
  const hand = near ? undefined : handOf(table, seat);
  const played: Browsing = {
    title: `${whose(table, seat)} cards in play`,
    cards: (view) => pieces(view, seat).map((piece) => piece.card),
  };
  const story = near ? "" : recap(table, seat);
  return (
    <section
      class={classes(
        "hr-player",
        near && "near",
        info.toMove && "acting",
        status === "out" && "out",
      )}
      style={{ "--seat": seatColor(seat) }}
      aria-label={info.name}
    >
      <div class="hr-banner">
        <div class="hr-who">
          <SeatTag seat={{ ...info, time: undefined }} />
          <Health seat={seat} />
        </div>
        <Piles seat={seat} />
      </div>
      <div class="hr-standing">
        <Badges seat={seat} />
        {!near && table.board.turn.length > 1 && table.board.turn.includes(seat) && (
          <div class="hr-piles">
            <Pip of="gold" amount={gold} />
            <Pip of="combat" amount={combat} />
            <Pile label="in play" count={inPlay.length} inside={played} />
          </div>
        )}
        {strikes.length > 0 && (
          <div class="hr-strikes">
            {strikes.map((move, index) => (
              <StrikeButton key={index} move={move} />
            ))}
          </div>
        )}
      </div>
      {!near && champions.length > 0 && (
        <Tiles seat={seat} pieces={champions} label={`${whose(table, seat)} champions`} />
      )}
      {hand && (
        <ul class="hr-open-hand" aria-label={`${whose(table, seat)} hand`}>
          <li class="hr-pile">In hand:</li>
          {tally(hand).map(([card, count]) => (
            <li key={card}>
              <Name card={card} count={count} />
            </li>
          ))}
        </ul>
      )}
      {story && (
        <p class="hr-recap" title={story}>
          {status === "acting" ? "This" : "Last"} turn: {story}
        </p>
      )}
    </section>
  );
}

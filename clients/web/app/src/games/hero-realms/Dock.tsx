/** What stays in view: the open question, the near seat's banner, pools and hand, and the buttons. */

import type { Question as Asked } from "wyrmhall-client/games/hero-realms";
import { who, whose } from "../../table/kit";
import { Actions } from "./Actions";
import { CardBack, Pip } from "./Card";
import { CardList, Chip } from "./CardButton";
import { MoveButton } from "./MoveButton";
import {
  type GameView,
  handOf,
  partner,
  player,
  question,
  type Spot,
  shortName,
  useTable,
} from "./model";
import { spotKey, spotOf } from "./offers";
import { Player } from "./Player";

function placeOf(view: GameView, { zone, seat = 0 }: Spot): string {
  return `${whose(view, seat)} ${zone === "play" ? "champions" : "discard pile"}`;
}

/** The answers to a card's question, but for those in the hand, which is just below. */
function Question({ card, text }: Asked) {
  const table = useTable();
  const spots = table.moves
    .flatMap((move) => spotOf(table, move) ?? [])
    .filter(({ zone }) => zone !== "hand");
  const places = new Set(spots.map((spot) => placeOf(table, spot)));
  const plain = table.moves.filter((move) => !("card" in move));
  return (
    <section class="hr-question" aria-label="Question">
      <p>{card ? `${shortName(table, card)}: ${text}` : text}</p>
      {plain.length > 0 && (
        <div class="hr-answers">
          {plain.toReversed().map((move) => (
            <MoveButton key={JSON.stringify(move)} move={move} />
          ))}
        </div>
      )}
      {places.size > 0 && (
        <div class="hr-places">
          {[...places].map((place) => (
            <div key={place} class="hr-choices">
              <h2>{place}</h2>
              <ul class="hr-chips" aria-label={place}>
                {spots
                  .filter((spot) => placeOf(table, spot) === place)
                  .map((spot) => (
                    <li key={spotKey(spot)}>
                      <Chip spot={spot} />
                    </li>
                  ))}
              </ul>
            </div>
          ))}
        </div>
      )}
    </section>
  );
}

function Pool({ seat, of }: { seat: number; of: "gold" | "combat" }) {
  const amount = player(useTable(), seat)[of];
  return (
    <span class="hr-pool">
      <Pip key={amount} of={of} amount={amount} />
      <span aria-hidden="true">{of}</span>
    </span>
  );
}

/** What will change the viewer's next purchase or stun. */
function notes(view: GameView, seat: number): string {
  const promises = player(view, seat).next_acquire?.map(({ text }) => text) ?? [];
  const lender = view.board.shared_pools ? partner(view, seat) : undefined;
  if (lender === undefined) return promises.join(" ");
  const { gold, combat } = player(view, lender);
  const loans = [gold && `${gold} gold to buy`, combat && `${combat} combat to stun`].filter(
    Boolean,
  );
  const offer = loans.length ? `${who(view, lender)} can add ${loans.join(", or ")}.` : "";
  return [...promises, offer].join(" ").trim();
}

function Hand({ seat }: { seat: number }) {
  const table = useTable();
  const hand = handOf(table, seat);
  const size = player(table, seat).hand;
  const label = `${whose(table, seat)} hand`;
  return (
    <section class="hr-hand" aria-label={label}>
      {size === 0 && <p class="hr-gap">No cards in hand</p>}
      {size > 0 && hand && <CardList cards={hand} zone="hand" seat={seat} label="Cards" />}
      {size > 0 && !hand && (
        <div class="hr-backs" role="img" aria-label={`${size} face down`}>
          {Array.from({ length: size }, (_, index) => (
            <CardBack key={index} />
          ))}
        </div>
      )}
    </section>
  );
}

export function Dock({ near }: { near: number }) {
  const table = useTable();
  const playing = table.seats[near]?.you && !table.finished;
  const asked = question(table);
  const note = table.moves.length > 0 && notes(table, near);
  return (
    <div class="dock hr-dock">
      {asked ? <Question {...asked} /> : note && <p class="hr-note">{note}</p>}
      <Player seat={near} near />
      <section class="hr-own-pools" aria-label="Pools">
        <Pool seat={near} of="gold" />
        <Pool seat={near} of="combat" />
      </section>
      <Hand seat={near} />
      {playing && <Actions />}
    </div>
  );
}

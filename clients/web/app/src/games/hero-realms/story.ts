/** What has happened, in words: the log, a turn in brief, and the result. */

import type { Event } from "wyrmhall-client/games/hero-realms";
import { capital, list, plural, who } from "../../table/kit";
import { face, type GameView, latestTurn, partner, player, shortName } from "./model";
import { cardList, loan, owned, PLACES, whom } from "./words";

function describeAction(
  event: Extract<Event, { seat: number }>,
  view: GameView,
): string | undefined {
  const card = "card" in event ? shortName(view, event.card) : "";
  const lent = "borrowed" in event ? loan(view, event.seat, event.borrowed) : "";
  switch (event.kind) {
    case "play":
      return `played ${card}`;
    case "prepare":
      return `prepared ${card}`;
    case "use":
      if (event.ability === "sacrifice") return undefined;
      return event.ability === "ally" ? `used the ally ability of ${card}` : `expended ${card}`;
    case "gain": {
      // A starting card's own name says what it gives.
      const obvious = face(view, event.card).cost === 0;
      return obvious ? undefined : `gained ${event.amount} ${event.gain} from ${card}`;
    }
    case "draw":
      return `drew ${plural(event.count, "card")}`;
    case "shuffle":
      return "shuffled the discard pile into a new deck";
    case "discard":
      return `discarded ${card}`;
    case "recover":
      return `put ${card} back on top of the deck`;
    case "sacrifice":
      return `sacrificed ${card} from ${event.zone === "discard" ? "the discard pile" : event.zone}`;
    case "buy": {
      const place = event.to === "discard" ? "" : `, and put it ${PLACES[event.to]}`;
      return `bought ${card} for ${event.cost} gold${lent}${place}`;
    }
    case "attack":
      return `attacked ${whom(view, event.target)} for ${event.amount}, leaving ${event.health}`;
    case "stun": {
      const paid = event.cost ? ` for ${event.cost} combat${lent}` : "";
      return `stunned ${owned(view, event.target, card)}${paid}`;
    }
    case "force_discard":
      return `forced ${whom(view, event.target)} to discard next turn`;
    case "defeat":
      return `defeated ${whom(view, event.target)}`;
    case "bounty":
      return `earned a bounty of ${event.amount} health`;
    case "bequeath":
      return `left ${card} to ${whom(view, event.target)}`;
    case "end_turn":
      return "ended the turn";
    case "clean_up":
      return undefined;
  }
}

export function describeEvent(event: Event, view: GameView): string | undefined {
  if (event.kind === "restock") return `${shortName(view, event.card)} came to the market.`;
  if (event.kind === "turn") {
    return `Round ${event.round}: ${list(event.seats.map((seat) => whom(view, seat)))} to play.`;
  }
  const done = describeAction(event, view);
  return done && `${who(view, event.seat)} ${done}.`;
}

/** What a seat has done in its latest turn. */
export function recap(view: GameView, seat: number): string | undefined {
  const events = latestTurn(view, seat);
  const bought = events.flatMap((event) => (event.kind === "buy" ? event.card : []));
  const stunned = events.flatMap((event) => (event.kind === "stun" ? event.card : []));
  const dealt = events.reduce((sum, e) => sum + (e.kind === "attack" ? e.amount : 0), 0);
  const deeds = [
    dealt && `attacked for ${dealt}`,
    stunned.length && `stunned ${cardList(view, stunned)}`,
    bought.length && `bought ${cardList(view, bought)}`,
  ].filter((deed) => typeof deed === "string");
  const when = view.board.turn.includes(seat) ? "This" : "Last";
  return deeds.length ? `${when} turn: ${list(deeds)}.` : undefined;
}

export function describeEnd(reason: string): string | undefined {
  return {
    "last standing": "Every opponent was defeated.",
    "first blood": "A hunter defeated their prey.",
    "the emperor fell": "An emperor fell.",
    "most health after the last round": "The last round ended, and the most health wins.",
  }[reason];
}

export function breakdown(seat: number, view: GameView): string | undefined {
  const { role, health } = player(view, seat);
  const mate = partner(view, seat);
  const parts = [
    role,
    !health && "defeated",
    health && mate !== undefined && `shared with ${whom(view, mate)}`,
  ];
  return capital(parts.filter(Boolean).join(", ")) || undefined;
}

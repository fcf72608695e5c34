/** Cards, moves, events and decisions in words. */

import type { CardFace, Event, Move, Question } from "wyrmhall-client/games/hero-realms";
import { capital, type Lesson, list, plural, who } from "../../table/kit";
import { face, type GameView, offered, player, question, shortName, tally } from "./model";

export const ABILITIES = ["primary", "expend", "ally", "sacrifice"] as const;
export type AbilityName = (typeof ABILITIES)[number];

export const PLACES = {
  discard: "into the discard pile",
  deck_top: "on top of the deck",
  hand: "into the hand",
};

export function cardInWords(card: CardFace): string {
  const traits = [
    `${card.faction ?? ""} ${card.type}`.trim(),
    card.cost && `costs ${card.cost}`,
    card.defense && `defense ${card.defense}`,
    card.guard && "guard",
  ];
  const abilities = ABILITIES.flatMap((name) =>
    card[name] ? `${name === "primary" ? "" : `${capital(name)}: `}${card[name].text}` : [],
  );
  return `${card.name}: ${traits.filter(Boolean).join(", ")}. ${abilities.join(" ")}`;
}

export function cardList(view: GameView, cards: string[]): string {
  return list(tally(cards).map(([card, n]) => shortName(view, card) + (n > 1 ? ` ×${n}` : "")));
}

/** A seat in the middle of a sentence. */
function whom(view: GameView, seat: number): string {
  return view.seats[seat]?.you ? "you" : who(view, seat);
}

function owned(view: GameView, seat: number, card: string): string {
  return `${view.seats[seat]?.you ? "your" : `${who(view, seat)}’s`} ${shortName(view, card)}`;
}

export function describeMove(move: Move, view: GameView): string {
  const card = "card" in move ? shortName(view, move.card) : "";
  switch (move.do) {
    case "end_turn":
      return "End turn";
    case "use_all":
      return "Use all abilities that need no choice";
    case "skip":
      return "Skip";
    case "play":
    case "discard":
    case "prepare":
      return `${capital(move.do)} ${card}`;
    case "play_all":
      return `Play ${cardList(view, move.cards)}`;
    case "recover":
      return `Recover ${card} to the top of your deck`;
    case "bequeath":
      return `Bequeath ${card} to your emperor`;
    case "use":
      return move.ability === "ally"
        ? `Use the ally ability of ${card}`
        : `${capital(move.ability)} ${card}`;
    case "buy":
      return `Buy ${card}${move.to === "discard" ? "" : ` ${PLACES[move.to]}`}`;
    case "attack":
      return `Attack ${who(view, move.target)} for ${move.amount}`;
    case "attack_champion":
    case "stun":
      return `Stun ${owned(view, move.target, move.card)}`;
    case "choose":
      return `Gain ${move.amount} ${move.gain}`;
    case "draw":
      return `Draw ${plural(move.count, "card")}`;
    case "sacrifice":
      return `Sacrifice ${card} from your ${move.zone === "hand" ? "hand" : "discard pile"}`;
    case "force_discard":
      return `Make ${who(view, move.target)} discard`;
  }
}

function describeAction(
  event: Extract<Event, { seat: number }>,
  view: GameView,
): string | undefined {
  const card = "card" in event ? shortName(view, event.card) : "";
  const lent = "borrowed" in event ? `, ${event.borrowed} of it from a teammate` : "";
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
      const price = event.cost ? ` for ${event.cost} combat${lent}` : "";
      return `stunned ${owned(view, event.target, event.card)}${price}`;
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

/** What the viewer could still do this turn. */
export function actionsLeft(view: GameView): string[] {
  const can = (fields: Record<string, string>) => offered(view, fields).length > 0;
  return [
    can({ do: "play" }) && "play cards",
    (can({ ability: "expend" }) || can({ ability: "ally" })) && "use abilities",
    can({ do: "buy" }) && "buy",
    (can({ do: "attack" }) || can({ do: "attack_champion" })) && "attack",
  ].filter((each) => each !== false);
}

export function asking(view: GameView): string | undefined {
  const asked = question(view);
  if (asked) return asked.card ? `${shortName(view, asked.card)}: ${asked.text}` : asked.text;
  if (view.moves.length) return capital(list([...actionsLeft(view), "end your turn"], "or"));
  const deciding = view.toMove.flatMap((seat) => player(view, seat).asked?.card ?? []);
  return deciding.length ? `Deciding on ${cardList(view, deciding)}` : undefined;
}

const LESSONS = {
  play: [
    "Play your cards",
    "Playing is free, so press Play all, or pick cards one by one. They give you gold to buy better cards, and combat to bring your opponents’ health to zero.",
  ],
  expend: [
    "Expend your champions",
    "A champion stays in play until it is stunned. Press its Expend ability once every turn, even on the turn it arrives.",
  ],
  ally: [
    "An ally ability is ready",
    "Two cards of one faction in play unlock each other’s Ally abilities. Press one to use it: it is free.",
  ],
  buy: [
    "Spend your gold",
    "Pick a market card marked Buy. It goes to your discard pile, and you will draw it after the next shuffle. Gold is lost when the turn ends.",
  ],
  attack_champion: [
    "Stun a champion",
    "Pay a champion’s defense in combat to send it to its owner’s discard pile. Guards must fall before you can reach anything behind them.",
  ],
  attack: [
    "Attack",
    "Press Attack on an opponent: each point of combat takes one health. Combat is lost when the turn ends.",
  ],
  scrap: [
    "Sacrifice for a bonus",
    "A card’s Sacrifice ability gives a bonus once, and the card leaves your deck for good. You may keep it instead, and end your turn.",
  ],
  end_turn: [
    "End your turn",
    "Your hand and all that you played, except champions, are discarded. Then you draw five new cards.",
  ],
} as const;

const ANSWERS: Record<Question["kind"], readonly [string, string]> = {
  choose: ["One or the other", "This card gives one of two things. Pick one beside your pools."],
  draw: [
    "Draw, then discard",
    "You may draw, and must then discard as many: a way to swap weak cards for better ones.",
  ],
  discard: [
    "Discard",
    "Pick a card in your hand to put on your discard pile unplayed. The weakest is usually right.",
  ],
  sacrifice: [
    "Thin your deck",
    "A sacrificed card is gone for good. Losing a Gold or a Dagger means that you draw your good cards more often. Pick one from your hand or discard pile, or skip.",
  ],
  recover: [
    "Bring a card back",
    "Pick a card from your discard pile. It goes on top of your deck, so you draw it next.",
  ],
  force_discard: [
    "Force a discard",
    "Pick an opponent. They must discard a card when their next turn begins.",
  ],
  stun: [
    "A free stun",
    "Press Stun on an enemy champion. It goes to its owner’s discard pile, at no cost in combat.",
  ],
  prepare: [
    "Prepare a champion",
    "Pick one of your expended champions. You can then expend it again.",
  ],
  bequeath: [
    "A last gift",
    "You have fallen, but your team plays on. You may leave one of your cards to your emperor.",
  ],
};

export function lesson(view: GameView): Lesson {
  const asked = question(view);
  const kinds: string[] = view.moves.map((move) =>
    move.do === "use" ? move.ability.replace("sacrifice", "scrap") : move.do,
  );
  const next = Object.entries(LESSONS).find(([kind]) => kinds.includes(kind));
  const [id, [title, text]] = asked
    ? [asked.kind, ANSWERS[asked.kind]]
    : (next ?? ["end_turn", LESSONS.end_turn]);
  return { id, title, text };
}

export function describeEnd(reason: string): string | undefined {
  return {
    "last standing": "Every opponent was defeated.",
    "first blood": "A hunter defeated their prey.",
    "the emperor fell": "An emperor fell.",
    "most health after the last round": "The last round ended, and the most health wins.",
  }[reason];
}

/** Cards, moves and decisions in words. */

import type { AttackMove, CardFace, Move, Question } from "wyrmhall-client/games/hero-realms";
import { capital, list, plural, who } from "../../table/kit";
import { type GameView, partner, player, question, shortName, tally } from "./model";
import { borrowed, offered, price } from "./offers";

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
export function whom(view: GameView, seat: number): string {
  return view.seats[seat]?.you ? "you" : who(view, seat);
}

export function owned(view: GameView, seat: number, thing: string): string {
  return `${view.seats[seat]?.you ? "your" : `${who(view, seat)}’s`} ${thing}`;
}

/** ", 2 of it from Bo’s pool", where the teammate of `seat` pays a part. */
export function loan(view: GameView, seat: number | null, amount = 0): string {
  const lender = amount && seat !== null ? partner(view, seat) : undefined;
  return lender === undefined ? "" : `, ${amount} of it from ${owned(view, lender, "pool")}`;
}

/** What a purchase or a stun costs, and who pays. */
export function describePrice(move: Move, view: GameView): string {
  const cost = price(view, move);
  return cost
    ? ` for ${cost.amount} ${cost.pool}${loan(view, view.seat, borrowed(view, move))}`
    : "";
}

/** `name` may be left out where the target is plain to see. */
export function describeAttack(move: AttackMove, view: GameView, name?: string): string {
  const { target, amount } = move;
  const object = name ? ` ${name}` : "";
  if (amount < player(view, target).health) return `Attack${object} for ${amount}`;
  const left = view.seat === null ? 0 : player(view, view.seat).combat - amount;
  return `Defeat${object} with ${left > 0 ? `${amount}, keeping ${left}` : `all ${amount}`}`;
}

/** A player's name, with that of the teammate who shares their health. */
export function sideName(view: GameView, seat: number): string {
  return list([seat, partner(view, seat) ?? []].flat().map((each) => who(view, each)));
}

/** What Hydra's teammates share, or nothing in another format. */
export function sharing({ board }: GameView): string | undefined {
  if (!board.shared_health) return undefined;
  const pools = board.shared_pools
    ? "A teammate’s gold or combat can complete a purchase or a stun, but each of you attacks the other team with your own combat."
    : "Each of you spends only your own gold and combat.";
  return `Teammates share their health and their guards. ${pools}`;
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
      return `Buy ${card}${move.to === "discard" ? "" : ` ${PLACES[move.to]}`}${describePrice(move, view)}`;
    case "attack":
      return describeAttack(move, view, sideName(view, move.target));
    case "attack_champion":
    case "stun":
      return `Stun ${owned(view, move.target, card)}${describePrice(move, view)}`;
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

/** What the viewer could still do this turn, without a teammate's pools. */
export function actionsLeft(view: GameView): string[] {
  const can = (fields: Record<string, string>) =>
    offered(view, fields).some((move) => !borrowed(view, move));
  return [
    can({ do: "play" }) && "play cards",
    (can({ ability: "expend" }) || can({ ability: "ally" })) && "use abilities",
    can({ do: "buy" }) && "buy",
    (can({ do: "attack" }) || can({ do: "attack_champion" })) && "attack",
  ].filter((each) => each !== false);
}

/** The status line has little room. The question's whole text is above the hand. */
const ASKS: Record<Question["kind"], string> = {
  choose: "Choose what to gain",
  draw: "Draw and discard",
  discard: "Discard a card",
  sacrifice: "Sacrifice a card",
  recover: "Bring a card back",
  force_discard: "Choose who must discard",
  stun: "Stun a champion",
  prepare: "Prepare a champion",
  bequeath: "Leave a card to your emperor",
};

export function asking(view: GameView): string | undefined {
  const asked = question(view);
  if (asked) return ASKS[asked.kind] + (offered(view, { do: "skip" }).length ? ", or skip" : "");
  if (view.moves.length) return capital(list([...actionsLeft(view), "end your turn"], "or"));
  const deciding = view.toMove.flatMap((seat) => player(view, seat).asked?.card ?? []);
  return deciding.length ? `Deciding on ${cardList(view, deciding)}` : undefined;
}

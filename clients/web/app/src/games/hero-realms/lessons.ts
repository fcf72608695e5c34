/** The tips that explain each kind of decision. */

import type { Question } from "wyrmhall-client/games/hero-realms";
import type { Lesson } from "../../table/kit";
import { type GameView, question } from "./model";
import { borrowed } from "./offers";
import { nextOfRun } from "./playAll";

type Tip = readonly [title: string, text: string];

/** The first of these that applies is shown. */
const TIPS = {
  play: ["Play your cards", "Playing is free, so choose Play all. Or choose any card to read it."],
  timed: [
    "You pick the moment",
    "Play all leaves you the cards whose timing matters. Choose one to play it.",
  ],
  expend: ["Use your champions", "A champion stays in play. Choose it to expend it once a turn."],
  ally: ["An ally is ready", "Two cards of a faction unlock each other. Choose one to use it."],
  borrow: ["Shared pools", "A dashed card needs your teammate’s gold. Its button says how much."],
  buy: ["Spend your gold", "Choose a market card to buy. You draw it after your next shuffle."],
  attack_champion: [
    "Stun a champion",
    "Pay its defense in combat to remove it. Guards must fall first.",
  ],
  hydra: [
    "Two heads, one health",
    "You each attack with your own combat. It is pooled only for stuns.",
  ],
  attack: ["Attack", "Each point of combat takes one health. It is lost when the turn ends."],
  sacrifice_bonus: [
    "Sacrifice for a bonus",
    "A card with a bin gives its bonus once, and is gone for good.",
  ],
  end_turn: ["End your turn", "All but your champions is discarded, and you draw five cards."],
} as const satisfies Record<string, Tip>;

const ANSWERS: Record<Question["kind"], Tip> = {
  choose: ["One or the other", "This card gives one of two things. Choose which."],
  draw: ["Draw, then discard", "This swaps weak cards in your hand for better ones."],
  discard: ["Discard", "Choose a card in your hand. The weakest is usually right."],
  sacrifice: ["Thin your deck", "Lose a Gold or a Dagger for good, to draw good cards more often."],
  recover: ["Bring a card back", "It goes on top of your deck, so you draw it next."],
  force_discard: ["Force a discard", "They must discard a card when their next turn begins."],
  stun: ["A free stun", "The champion goes to its owner’s discard pile, at no cost."],
  prepare: ["Prepare a champion", "Choose an expended champion. You can then expend it again."],
  bequeath: ["A last gift", "You have fallen, but you may leave a card to your emperor."],
};

function topics(view: GameView): string[] {
  const { shared_pools } = view.board;
  return view.moves.map((move) => {
    if (move.do === "play" && !nextOfRun(view, 0)) return "timed";
    if (move.do === "use") return move.ability.replace("sacrifice", "sacrifice_bonus");
    if (move.do === "attack" && shared_pools) return "hydra";
    if (!borrowed(view, move)) return move.do;
    return move.do === "buy" ? "borrow" : "hydra";
  });
}

export function lesson(view: GameView): Lesson {
  const asked = question(view);
  const offers = topics(view);
  const next = Object.entries(TIPS).find(([id]) => offers.includes(id));
  const [id, [title, text]] = asked
    ? [asked.kind, ANSWERS[asked.kind]]
    : (next ?? ["end_turn", TIPS.end_turn]);
  return { id, title, text };
}

/** What is worth doing next, best first. The last is always a battle, so there is always one. */

import type { Dragon, EggKind, Eyrie } from "wyrmhall-client";
import { plural } from "../../ui/words";
import { canBuy, costOf } from "./strength";
import { dragonOf, nameOf, pageOf, teamOf } from "./words";

export type Suggestion = { text: string; label: string } & (
  | { kind: "visit"; href: string }
  | { kind: "hatch"; egg: EggKind }
  | { kind: "first-battle" }
);

type Rule = (eyrie: Eyrie) => Suggestion | undefined;

const visit = (text: string, label: string, href: string): Suggestion => ({
  kind: "visit",
  text,
  label,
  href,
});

const counted = ({ mastery }: Eyrie, part: string) =>
  mastery.parts.find(({ id }) => id === part)?.count ?? 0;

const expedition: Rule = (eyrie) => {
  const away = dragonOf(eyrie, eyrie.exploring);
  if (!away) return;
  return visit(`${nameOf(away)} waits for you on the trail.`, "Go on exploring", "/eyrie/map");
};

const firstMeal: Rule = ({ care, dragons }) => {
  const unfed = dragons.find(({ growth }) => growth === 0);
  if (!care || !unfed) return;
  return visit(`${nameOf(unfed)} is ready for a first meal.`, "Feed", pageOf(unfed));
};

const firstBattle: Rule = (eyrie) => {
  const [first] = teamOf(eyrie);
  if (!first || eyrie.last_reward || counted(eyrie, "wins")) return;
  const text = `${nameOf(first)} wants to try the arena. The bot will be gentle.`;
  return { kind: "first-battle", text, label: "First battle" };
};

const readyEgg: Rule = ({ eggs }) => {
  const ready = eggs.findLast((offer) => offer.can_hatch);
  if (!ready) return;
  const text = ready.held
    ? `Your ${ready.name.toLowerCase()} is stirring.`
    : `You have the shards for a ${ready.name.toLowerCase()}.`;
  return { kind: "hatch", text, label: "Hatch it", egg: ready.egg };
};

const sparePoints: Rule = ({ dragons, prices }) => {
  const pupil = dragons.find(({ points, training }) =>
    canBuy(points - costOf(training, prices), prices),
  );
  return pupil && visit(`${nameOf(pupil)} has training to do.`, "Train", pageOf(pupil));
};

const outing: Rule = (eyrie) => {
  if (!eyrie.care || eyrie.exploring) return;
  const text = counted(eyrie, "sites")
    ? `You have ${eyrie.care} care, and there is more to find on the map.`
    : "Paths lead down from the Eyrie, to food, eggs and an old secret.";
  return visit(text, "Explore", "/eyrie/map");
};

const meal: Rule = ({ care, dragons }) => {
  const toGo = ({ grows_at = 0, growth }: Dragon) => grows_at - growth;
  const [next] = dragons.filter(({ grows_at }) => grows_at).sort((a, b) => toGo(a) - toGo(b));
  if (!care || !next) return;
  return visit(`${nameOf(next)} is still growing, and would like a meal.`, "Feed", pageOf(next));
};

const battle: Rule = ({ rewards_left }) => {
  const text = rewards_left
    ? `${plural(rewards_left, "more battle")} today will earn egg shards.`
    : "Today’s shards are won, but the arena is always open.";
  return visit(text, "Battle", "/eyrie/team");
};

const RULES = [expedition, firstMeal, firstBattle, readyEgg, sparePoints, outing, meal, battle];

export function suggestionsFor(eyrie: Eyrie): Suggestion[] {
  const all = RULES.flatMap((rule) => rule(eyrie) ?? []);
  return all.filter(({ label }, place) => all.findIndex((each) => each.label === label) === place);
}

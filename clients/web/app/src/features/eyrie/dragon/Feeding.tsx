import { useState } from "preact/hooks";
import type { DeedOutcome, Dragon, Eyrie, Goods } from "wyrmhall-client";
import { GoodsArt } from "../../../dragons";
import { classes } from "../../../ui/classes";
import { Section } from "../../../ui/Section";
import { spaced } from "../../../ui/words";
import { CareMark, NextCare } from "../Care";
import { DeedButton } from "../DeedButton";
import { FirstBattleButton } from "../FirstBattle";
import { Meter } from "../marks";
import { ownEyrie } from "../state";
import { suggestionsFor } from "../suggestions";
import { nameOf } from "../words";
import { GrownDialog } from "./GrownDialog";

interface Props {
  eyrie: Eyrie;
  dragon: Dragon;
  onFed(outcome: DeedOutcome): void;
}

interface Meal {
  /** The dragon before it ate. */
  eater: Dragon;
  food?: Goods;
  outcome: DeedOutcome;
}

function reactionTo({ eater, food, outcome }: Meal, now: Dragon): string {
  const [name, dish] = [nameOf(eater), food?.name.toLowerCase()];
  const grew = `+${outcome.growth} growth${now.points > eater.points ? ", and a training point" : ""}.`;
  if (!food) return `${name} licks the bowl clean. ${grew}`;
  if (!outcome.loved_it) return `${name} likes the ${dish}, but has another favourite. ${grew}`;
  if (eater.favourite_food) return `${name} hums with joy. ${grew}`;
  return `You have found it: every ${eater.species_name} loves ${dish}! ${grew}`;
}

function tasteFor({ id }: Goods, dragon: Dragon): string {
  if (id === dragon.favourite_food) return "Favourite";
  return dragon.favourite_food || dragon.foods_tried.includes(id) ? "Likes it" : "Not yet tried";
}

function Growth({ dragon: { age, growth, grows_at, next_point_at } }: { dragon: Dragon }) {
  if (!grows_at) return <p>Fully grown, and needs no more feeding.</p>;
  return (
    <div>
      <p class="row spread small">
        <span>Growing into {age === "hatchling" ? "a drake" : "an adult"}</span>
        <strong>
          {growth} of {grows_at}
        </strong>
      </p>
      <Meter value={growth} of={grows_at} />
      {next_point_at && (
        <p class="help">{next_point_at - growth} more growth earns a training point.</p>
      )}
    </div>
  );
}

function Foods({
  eyrie,
  dragon,
  feed,
}: Omit<Props, "onFed"> & { feed(food?: Goods): Promise<void> }) {
  const foods = eyrie.goods.filter(({ kind }) => kind === "food");
  return (
    <div class="foods">
      <DeedButton class={classes("food", !dragon.growth && "primary")} action={() => feed()}>
        <span>
          Feed plain fare{" "}
          <small>
            <CareMark /> 1 care a meal
          </small>
        </span>
      </DeedButton>
      {foods.map((food) => (
        <DeedButton
          key={food.id}
          class={classes("food", food.id === dragon.favourite_food && "loved")}
          action={() => feed(food)}
        >
          <span class="food-art">
            <GoodsArt id={food.id} />
          </span>
          <span class="grow">
            <span class="sr-only">Feed </span>
            {food.name}{" "}
            <small>
              ×{food.count} · {tasteFor(food, dragon)}
            </small>
          </span>
        </DeedButton>
      ))}
    </div>
  );
}

export function Feeding({ eyrie, dragon, onFed }: Props) {
  const [meal, setMeal] = useState<Meal>();
  const [younger, setYounger] = useState<Dragon>();
  const [next] = suggestionsFor(eyrie);
  async function feed(food?: Goods) {
    const outcome = await ownEyrie().feed(dragon.id, food?.id);
    setMeal({ eater: dragon, food, outcome });
    if (outcome.grew_to) setYounger(dragon);
    onFed(outcome);
  }
  return (
    <Section title="Feeding">
      <Growth dragon={dragon} />
      {dragon.grows_at && eyrie.care > 0 && <Foods eyrie={eyrie} dragon={dragon} feed={feed} />}
      {dragon.grows_at && !eyrie.care && eyrie.next_care_at && (
        <p class="note small">
          Your care is spent, and more comes in <NextCare at={eyrie.next_care_at} />. Nobody goes
          hungry meanwhile, and <a href="/eyrie/team">battles</a> are free.
        </p>
      )}
      <p class={classes("small", meal?.outcome.loved_it && "note gold")} role="status">
        {meal
          ? reactionTo(meal, dragon)
          : dragon.favourite_food
            ? `Favourite food: ${spaced(dragon.favourite_food)}.`
            : "Its favourite food is still to be discovered."}
      </p>
      {next?.kind === "first-battle" && (
        <div class="next-step best">
          <p class="grow">{next.text}</p>
          <FirstBattleButton label={next.label} primary />
        </div>
      )}
      {younger && (
        <GrownDialog younger={younger} dragon={dragon} onClose={() => setYounger(undefined)} />
      )}
    </Section>
  );
}

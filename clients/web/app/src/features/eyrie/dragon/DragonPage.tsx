import { useEffect, useState } from "preact/hooks";
import type { DeedOutcome, Dragon, Eyrie } from "wyrmhall-client";
import { DragonArt } from "../../../dragons";
import { Icon } from "../../../ui/Icon";
import { EyrieFrame } from "../EyrieFrame";
import { Kind } from "../Kind";
import { Perch, Sky } from "../Scenery";
import { useEyrie } from "../state";
import { dragonOf, nameOf, pageOf } from "../words";
import { Feeding } from "./Feeding";
import { Keeping } from "./Keeping";
import { Training } from "./Training";
import "./dragon.css";

const HAPPY_MS = 1400;

function Neighbour({ dragon, side }: { dragon: Dragon | undefined; side: "back" | "forward" }) {
  if (!dragon) return null;
  return (
    <a class={`button square neighbour ${side}`} href={pageOf(dragon)}>
      <Icon name={side} label={`Go to ${nameOf(dragon)}`} />
    </a>
  );
}

function Stage({ eyrie, dragon, meal }: { eyrie: Eyrie; dragon: Dragon; meal?: DeedOutcome }) {
  const [savoured, setSavoured] = useState<DeedOutcome>();
  useEffect(() => {
    const timer = setTimeout(() => setSavoured(meal), HAPPY_MS);
    return () => clearTimeout(timer);
  }, [meal]);
  const happy = meal !== savoured;
  const place = eyrie.dragons.indexOf(dragon);
  return (
    <section class="dragon-stage panel" aria-label="Dragon">
      <Sky>
        <Perch>
          <DragonArt dragon={dragon} pose={happy ? "happy" : "rest"} />
        </Perch>
        {happy && (
          <span key={dragon.growth} class="dragon-gain" aria-hidden="true">
            {meal?.loved_it && "♥ "}+{meal?.growth}
          </span>
        )}
        <Neighbour dragon={eyrie.dragons[place - 1]} side="back" />
        <Neighbour dragon={eyrie.dragons[place + 1]} side="forward" />
      </Sky>
      <div class="dragon-about">
        <h2>
          <bdi>{dragon.name}</bdi>
        </h2>
        <p>
          <Kind dragon={dragon} />
        </p>
        <p class="dragon-trait">
          <strong>{dragon.trait_name}.</strong> {dragon.trait}
        </p>
      </div>
    </section>
  );
}

function Home({ eyrie, dragon }: { eyrie: Eyrie; dragon: Dragon }) {
  const [meal, setMeal] = useState<DeedOutcome>();
  return (
    <div class="dragon-page">
      <Stage eyrie={eyrie} dragon={dragon} meal={meal} />
      <div class="stack">
        <Feeding eyrie={eyrie} dragon={dragon} onFed={setMeal} />
        <Training eyrie={eyrie} dragon={dragon} />
        <Keeping eyrie={eyrie} dragon={dragon} />
      </div>
    </div>
  );
}

function Gone() {
  return (
    <p class="empty">
      No such dragon lives in your Eyrie. <a href="/eyrie">Back to the nest</a>
    </p>
  );
}

export default function DragonPage({ id }: { id: string }) {
  const { value } = useEyrie();
  const dragon = value && dragonOf(value, id);
  return (
    <EyrieFrame tab="nest" title={dragon?.name ?? "The Eyrie"}>
      {(eyrie) => (dragon ? <Home eyrie={eyrie} dragon={dragon} /> : <Gone />)}
    </EyrieFrame>
  );
}

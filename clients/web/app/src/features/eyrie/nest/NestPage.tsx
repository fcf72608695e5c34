import { useState } from "preact/hooks";
import type { EggOffer, Eyrie } from "wyrmhall-client";
import { me } from "../../../session/client";
import { Section } from "../../../ui/Section";
import { EyrieFrame } from "../EyrieFrame";
import { Found } from "../Found";
import { Collection } from "./Collection";
import { Eggs } from "./Eggs";
import { FirstEgg } from "./FirstEgg";
import { HatchDialog } from "./HatchDialog";
import { NextSteps } from "./NextSteps";
import { Roost } from "./Roost";
import "./nest.css";
import "./roost.css";

function Larder({ eyrie }: { eyrie: Eyrie }) {
  const foods = eyrie.goods.filter(({ kind }) => kind === "food");
  return (
    <Section title="Larder">
      <Found goods={foods} label="Foods" />
      <p class="help">
        Plain fare never runs out. Foods from <a href="/eyrie/map">the map</a> make a dragon grow
        faster, and every species has a favourite.
      </p>
    </Section>
  );
}

function Nest({ eyrie }: { eyrie: Eyrie }) {
  const [chosen, choose] = useState<EggOffer>();
  return (
    <>
      {eyrie.dragons.length ? (
        <>
          <NextSteps eyrie={eyrie} onHatch={choose} />
          <Roost eyrie={eyrie} />
          <div class="columns">
            <Eggs eyrie={eyrie} onChoose={choose} />
            <div class="stack nest-side">
              <Collection eyrie={eyrie} />
              <Larder eyrie={eyrie} />
            </div>
          </div>
          {!me.value?.registered && (
            <p class="help">
              Only this browser knows the way to your Eyrie. <a href="/account">Register</a> to keep
              it safe, with everything in it.
            </p>
          )}
        </>
      ) : (
        <FirstEgg eggs={eyrie.eggs} onChoose={choose} />
      )}
      {chosen && <HatchDialog eyrie={eyrie} egg={chosen.egg} onClose={() => choose(undefined)} />}
    </>
  );
}

export default function NestPage() {
  return (
    <EyrieFrame tab="nest" title="The Eyrie">
      {(eyrie) => <Nest eyrie={eyrie} />}
    </EyrieFrame>
  );
}

import { useState } from "preact/hooks";
import type { Dragon, DragonAge, Eyrie, MapSite } from "wyrmhall-client";
import { DragonArt, ElementMark, LandArt } from "../../../dragons";
import { Dialog } from "../../../ui/Dialog";
import { Form } from "../../../ui/forms";
import { plural } from "../../../ui/words";
import { NextCare } from "../Care";
import { ownEyrie } from "../state";

const WILDS: Record<DragonAge, string> = {
  hatchling: "Gentle country",
  drake: "Best with a drake",
  adult: "Best with an adult",
};

interface Props {
  eyrie: Eyrie;
  site: MapSite;
  /** The dragon that goes unless another is chosen. */
  usual?: Dragon;
  onClose(): void;
}

/** What is known of a site, and the choice of a dragon to go there with. */
export function SettingOut({ eyrie, site, usual, onClose }: Props) {
  const { dragons, care, next_care_at: nextCare } = eyrie;
  const [picked, pick] = useState<string>();
  const dragon = dragons.find(({ id }) => id === picked) ?? usual;
  const usualFirst = [...dragons].sort((a, b) => Number(b === usual) - Number(a === usual));
  return (
    <Dialog title={site.name ?? ""} onClose={onClose}>
      <div class="stack">
        <div class="site-view">
          <LandArt land={site.land} />
        </div>
        <p class="row">
          <span class="badge">
            {site.visits ? plural(site.visits, "visit") : "Not yet visited"}
          </span>
          {site.wilds && <span class="badge">{WILDS[site.wilds]}</span>}
          {site.shared && <span class="badge good">Found by your clan</span>}
        </p>
        <p class="site-blurb">{site.blurb}</p>
        {site.rumour && <p class="note gold site-blurb">{site.rumour}</p>}
        {!dragon && (
          <a class="button primary" href="/eyrie">
            Hatch a dragon to go with you
          </a>
        )}
        {dragon && !care && (
          <p class="note" role="status">
            A trip takes one care, and you have none.{" "}
            {nextCare && (
              <>
                The next comes in <NextCare at={nextCare} />.
              </>
            )}
          </p>
        )}
        {dragon && care > 0 && (
          <Form submit="Set out for 1 care" action={() => ownEyrie().explore(site.id, dragon.id)}>
            <fieldset class="field">
              <legend>Who goes with you?</legend>
              <div class="companions">
                {usualFirst.map((each) => (
                  <Companion key={each.id} dragon={each} chosen={each === dragon} pick={pick} />
                ))}
              </div>
            </fieldset>
          </Form>
        )}
      </div>
    </Dialog>
  );
}

interface CompanionProps {
  dragon: Dragon;
  chosen: boolean;
  pick(dragon: string): void;
}

function Companion({ dragon, chosen, pick }: CompanionProps) {
  const { health, claw, breath } = dragon.strength;
  return (
    <label class="companion">
      <input type="radio" name="dragon" checked={chosen} onChange={() => pick(dragon.id)} />
      <DragonArt dragon={dragon} pose={chosen ? "happy" : "rest"} />
      <span>
        <b>
          <bdi>{dragon.name}</bdi>
        </b>
        <small>
          <ElementMark element={dragon.element} /> {dragon.element} {dragon.age}
        </small>
        <small>
          Health {health} · Claw {claw} · Breath {breath}
        </small>
      </span>
    </label>
  );
}

import type { EggOffer, Eyrie } from "wyrmhall-client";
import { EggArt } from "../../../dragons";
import { classes } from "../../../ui/classes";
import { Section } from "../../../ui/Section";
import { Meter } from "../marks";
import { shardsFor } from "./eggWords";

function Progress({ offer, shards }: { offer: EggOffer; shards: number }) {
  if (offer.held) return <span class="help">You have {offer.held}</span>;
  if (!offer.shards) return <span class="help">Hidden somewhere on the map</span>;
  return (
    <>
      <span class="help">
        {shards} of {offer.shards} shards
      </span>
      <Meter value={shards} of={offer.shards} />
    </>
  );
}

/** The eggs that are held, and the shards towards the others. */
export function Eggs({ eyrie, onChoose }: { eyrie: Eyrie; onChoose(offer: EggOffer): void }) {
  return (
    <Section title="Eggs">
      <ul class="eggs">
        {eyrie.eggs.map((offer) => (
          <li key={offer.egg}>
            <button
              type="button"
              class={classes("egg-row", offer.can_hatch && "ready")}
              onClick={() => onChoose(offer)}
            >
              <span class="egg-picture">
                <EggArt egg={offer.egg} />
              </span>
              <span class="grow">
                <strong>{offer.name}</strong>{" "}
                <Progress offer={offer} shards={shardsFor(offer, eyrie)} />
              </span>
              <span class={classes("badge", offer.can_hatch && "good")}>
                {offer.can_hatch ? "Hatch" : "Odds"}
              </span>
            </button>
          </li>
        ))}
      </ul>
    </Section>
  );
}

import { useState } from "preact/hooks";
import type { Dragon, EggKind, EggOffer, Eyrie } from "wyrmhall-client";
import { EggArt } from "../../../dragons";
import { Dialog } from "../../../ui/Dialog";
import { Form } from "../../../ui/forms";
import { Kind } from "../Kind";
import { Moment } from "../Moment";
import { NameField } from "../NameField";
import { ownEyrie } from "../state";
import { dragonOf, nameOf, pageOf } from "../words";
import { obstacleTo, priceOf } from "./eggWords";
import { Odds } from "./Odds";

interface Props {
  eyrie: Eyrie;
  egg: EggKind;
  onClose(): void;
}

function Hatched({ egg, dragon, isNew }: { egg: EggKind; dragon: Dragon; isNew: boolean }) {
  const shell = (
    <>
      <span class="perch-egg">
        <EggArt egg={egg} />
      </span>
      <span class="perch-egg cracked">
        <EggArt egg={egg} cracked />
      </span>
    </>
  );
  return (
    <Moment before={shell} dragon={dragon}>
      <h3>
        <Kind dragon={dragon} /> {isNew && <span class="badge good">New species</span>}
      </h3>
      <p>
        <strong>{dragon.trait_name}.</strong> {dragon.trait}
      </p>
      <a class="button primary" href={pageOf(dragon)}>
        Meet {nameOf(dragon)}
      </a>
    </Moment>
  );
}

function Egg({ offer }: { offer: EggOffer }) {
  return (
    <div class="hatch-egg">
      <EggArt egg={offer.egg} />
      <Odds offer={offer} />
    </div>
  );
}

/** An egg's odds and price, then the naming, and then the hatching itself. */
export function HatchDialog({ eyrie, egg, onClose }: Props) {
  // The hatching changes the offer, and the push that says so may come before the reply.
  const [before, setBefore] = useState<Eyrie>();
  const [hatched, setHatched] = useState<string>();
  const shown = before ?? eyrie;
  const offer = shown.eggs.find((each) => each.egg === egg);
  const dragon = dragonOf(eyrie, hatched);
  async function hatch({ name = "" }) {
    setBefore(eyrie);
    try {
      setHatched((await ownEyrie().hatch(egg, name)).dragon);
    } catch (error) {
      setBefore(undefined);
      throw error;
    }
  }
  if (!offer) return null;
  if (dragon) {
    const isNew = !offer.odds.some(({ species, known }) => known && species === dragon.species);
    return (
      <Dialog key="hatched" title={`${nameOf(dragon)} hatches`} onClose={onClose}>
        <Hatched egg={egg} dragon={dragon} isNew={isNew} />
      </Dialog>
    );
  }
  return (
    <Dialog title={offer.name} onClose={onClose}>
      {offer.can_hatch ? (
        <Form submit="Hatch" action={hatch}>
          <Egg offer={offer} />
          <NameField egg={egg} />
          <p class="help">{priceOf(offer)} You can change the name later.</p>
        </Form>
      ) : (
        <div class="stack">
          <Egg offer={offer} />
          <p class="note">{obstacleTo(offer, shown)}</p>
        </div>
      )}
    </Dialog>
  );
}

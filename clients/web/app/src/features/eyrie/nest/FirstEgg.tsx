import type { EggOffer } from "wyrmhall-client";
import { EggArt } from "../../../dragons";
import { Perch, Sky } from "../Scenery";
import { Odds } from "./Odds";

export function FirstEgg({
  eggs,
  onChoose,
}: {
  eggs: EggOffer[];
  onChoose(offer: EggOffer): void;
}) {
  return (
    <Sky class="first-egg">
      <h2>Choose your first egg</h2>
      <p>It hatches at once, and more will come.</p>
      <ul>
        {eggs.map((offer, place) => (
          <li key={offer.egg} style={{ "--place": place }}>
            <button type="button" class="roost-place" onClick={() => onChoose(offer)}>
              <Perch>
                <span class="perch-egg">
                  <EggArt egg={offer.egg} />
                </span>
              </Perch>
              <span class="plate">
                <strong>{offer.name}</strong> <Odds offer={offer} />
              </span>
            </button>
          </li>
        ))}
      </ul>
    </Sky>
  );
}

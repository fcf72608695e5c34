import type { Dragon } from "wyrmhall-client";
import { DragonArt } from "../../../dragons";
import { Dialog } from "../../../ui/Dialog";
import { list } from "../../../ui/words";
import { Moment } from "../Moment";
import { STRENGTHS } from "../strength";
import { nameOf } from "../words";

interface Props {
  younger: Dragon;
  dragon: Dragon;
  onClose(): void;
}

export function GrownDialog({ younger, dragon, onClose }: Props) {
  const gains = STRENGTHS.flatMap((each) => {
    const gain = dragon.strength[each] - younger.strength[each];
    return gain > 0 ? `+${gain} ${each}` : [];
  });
  const adult = dragon.age === "adult";
  return (
    <Dialog title={`${nameOf(dragon)} is changing`} onClose={onClose}>
      <Moment before={<DragonArt dragon={younger} />} dragon={dragon}>
        <h3>{adult ? "Fully grown!" : "A drake!"}</h3>
        <p>
          {adult
            ? "Those wings shade the whole nest now. To think that it all fitted in one egg."
            : "The last of the shell is shaken off, and the wings are strong enough for real weather."}
        </p>
        {gains.length > 0 && <p class="note good">{list(gains)}</p>}
        <button type="button" class="button primary" onClick={onClose}>
          Well done, {nameOf(dragon)}
        </button>
      </Moment>
    </Dialog>
  );
}

import type { Dragon, Eyrie } from "wyrmhall-client";
import { DragonArt } from "../../../dragons";
import { Icon } from "../../../ui/Icon";
import { Meter } from "../marks";
import { Perch, Sky } from "../Scenery";
import { kindOf, pageOf } from "../words";

function Place({ dragon, eyrie, place }: { dragon: Dragon; eyrie: Eyrie; place: number }) {
  const away = dragon.id === eyrie.exploring;
  return (
    <li style={{ "--place": place }}>
      <a class="roost-place" href={pageOf(dragon)}>
        <Perch>{!away && <DragonArt dragon={dragon} flipped={place % 2 === 1} />}</Perch>
        <span class="plate">
          <strong>
            {dragon.id === eyrie.favourite && <Icon name="crown" label="Favourite:" />}{" "}
            <bdi>{dragon.name}</bdi>
          </strong>{" "}
          <span class="help">{away ? "Away exploring" : kindOf(dragon)}</span>
          {dragon.grows_at && <Meter value={dragon.growth} of={dragon.grows_at} />}
        </span>
      </a>
    </li>
  );
}

/** A master's dragons, each on a rock of its own. */
export function Roost({ eyrie }: { eyrie: Eyrie }) {
  return (
    <Sky class="roost">
      <ul aria-label="Your dragons">
        {eyrie.dragons.map((dragon, place) => (
          <Place key={dragon.id} dragon={dragon} eyrie={eyrie} place={place} />
        ))}
      </ul>
    </Sky>
  );
}

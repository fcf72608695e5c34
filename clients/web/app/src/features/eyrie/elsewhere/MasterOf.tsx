import { DragonArt } from "../../../dragons";
import { me } from "../../../session/client";
import { useLoaded } from "../../../ui/useLoaded";
import { plural } from "../../../ui/words";
import { Kind } from "../Kind";
import { Perch, Sky } from "../Scenery";
import { eyrieApi } from "../state";
import "./parts.css";

/** On a profile: the user's favourite dragon, and their mastery. */
export function MasterOf({ user }: { user: string }) {
  const { value: card } = useLoaded(user, () => eyrieApi.master(user));
  if (!card?.favourite) return null;
  const { favourite, title, mastery, dragons, rank } = card;
  return (
    <section class="panel master-card" aria-label="Favourite dragon">
      <Sky>
        <Perch>
          <DragonArt dragon={favourite} />
        </Perch>
      </Sky>
      <div>
        <h2>
          <bdi>{favourite.name}</bdi>
        </h2>
        <p>
          <Kind dragon={favourite} />
        </p>
        <p class="muted small">
          {title}, with {mastery} mastery and {plural(dragons, "dragon")}.
          {rank && ` ${rank} in the arena.`}
        </p>
        <a class="small" href={user === me.value?.id ? "/eyrie" : "/eyrie/ranks"}>
          {user === me.value?.id ? "Your Eyrie" : "The greatest masters"}
        </a>
      </div>
    </section>
  );
}

import { client, me } from "../../../session/client";
import { eyrieOpen } from "../../../session/eyrie";
import { readStored } from "../../../session/storage";
import { Icon } from "../../../ui/Icon";
import { useLoaded } from "../../../ui/useLoaded";
import "./eyrie-card.css";

const EGGS = (
  <span class="eyrie-card-eggs">
    <span />
    <span />
    <span />
    <span />
  </span>
);

/** A registered user may have hatched their dragons on another device. */
async function hatchedElsewhere(): Promise<boolean> {
  if (!eyrieOpen.value || !me.value?.registered) return false;
  return (await client.request("eyrie", {})).dragons.length > 0;
}

/** The home page's way in. Only someone who has a dragon loads the code that shows one. */
export function EyrieCard() {
  const seen = eyrieOpen.value && !!readStored("eyrie");
  const { value: own } = useLoaded(
    `${me.value?.id}`,
    async () => (seen || (await hatchedElsewhere())) && import("./AtHome"),
  );
  const master = seen || !!own;
  if (!eyrieOpen.value) return null;
  return (
    <a class="eyrie-card" href="/eyrie">
      <span class="eyrie-card-picture">{master ? own && <own.Favourite /> : EGGS}</span>
      <span class="grow">
        <strong>{master ? "Your Eyrie" : "Hatch a dragon"}</strong>{" "}
        <span class="eyrie-card-news">
          {master ? own && <own.News /> : "Raise it, explore with it, and battle."}
        </span>
      </span>
      <Icon name="forward" />
    </a>
  );
}

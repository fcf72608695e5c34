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

/** The home page's way in. Only a browser that has seen a dragon loads the code that shows one. */
export function EyrieCard() {
  const master = eyrieOpen.value && !!readStored("eyrie");
  const { value: own } = useLoaded(`${master}`, async () => master && import("./AtHome"));
  if (!eyrieOpen.value) return null;
  return (
    <a class="eyrie-card" href="/eyrie">
      <span class="eyrie-card-picture">{master ? own && <own.Favourite /> : EGGS}</span>
      <span class="grow">
        <strong>{master ? "Your Eyrie" : "Hatch a dragon"}</strong>{" "}
        <span class="eyrie-card-news">
          {master ? own && <own.News /> : "Raise it in the Eyrie, explore with it, and battle."}
        </span>
      </span>
      <Icon name="forward" />
    </a>
  );
}

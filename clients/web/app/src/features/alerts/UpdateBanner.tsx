import { inGame } from "../../session/inGame";
import { Banner } from "../../ui/Banner";
import { hallName } from "../../ui/hall";
import { update } from "./updates";

export function UpdateBanner() {
  if (update.value === "none" || (update.value === "waiting" && inGame.value)) return null;
  return (
    <Banner label="New version" text={`${hallName} has been updated.`}>
      <button type="button" class="button small primary" onClick={() => location.reload()}>
        Reload
      </button>
    </Banner>
  );
}

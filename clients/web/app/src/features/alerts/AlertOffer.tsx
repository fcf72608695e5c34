import { embedded } from "../../router/embedded";
import { storedSignal } from "../../session/storage";
import { Icon } from "../../ui/Icon";
import { RequestButton } from "../../ui/RequestButton";
import { showToast } from "../../ui/toasts";
import { choice, turnOn } from "./device";
import { OBSTACLES, obstacle } from "./obstacles";
import "./alerts.css";

export const offerDeclined = storedSignal("alertsDeclined", false);

async function accept(): Promise<void> {
  await turnOn();
  showToast(choice.value ? "Alerts are on. Choose which on your account page." : OBSTACLES.denied);
}

/** Suggests alerts where they would help, until the user has said yes or no on this device. */
export function AlertOffer() {
  const needsApp = obstacle.value === "uninstalled";
  if (embedded || choice.value || offerDeclined.value || (obstacle.value && !needsApp)) return null;
  return (
    <section class="panel alert-offer" aria-label="Get alerts">
      <Icon name="bell" />
      <p>
        Hear of your turns and challenges even when this page is closed.{" "}
        {needsApp && OBSTACLES.uninstalled}
      </p>
      <div class="row">
        <button type="button" class="button quiet" onClick={() => (offerDeclined.value = true)}>
          No thanks
        </button>
        {!needsApp && (
          <RequestButton class="primary" action={accept}>
            Turn on alerts
          </RequestButton>
        )}
      </div>
    </section>
  );
}

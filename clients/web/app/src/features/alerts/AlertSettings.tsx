import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import type { Item, PushTested } from "wyrmhall-client";
import { Check } from "../../ui/forms";
import { RequestButton } from "../../ui/RequestButton";
import { Section } from "../../ui/Section";
import { attempt } from "../../ui/toasts";
import { offerDeclined } from "./AlertOffer";
import { choice, sendTest, subscribe, turnOff, turnOn } from "./device";
import { installOffer } from "./installing";
import { OBSTACLES, obstacle } from "./obstacles";

const GROUPS: [string, Item["kind"][]][] = [
  ["My turn, and my time running out", ["your_turn", "time_warning"]],
  [
    "Challenges and invitations",
    ["challenge", "challenge_ended", "rematch", "reserved_seat", "party_invite"],
  ],
  ["Games that start or end", ["challenge_accepted", "matched", "search_expired", "game_over"]],
  ["Friend requests", ["friend_request", "friend_accepted"]],
];

const OUTCOMES: Record<PushTested["outcome"], string> = {
  sent: "Sent. If nothing shows, check this device’s settings for notifications.",
  gone: "This browser had stopped taking alerts. Turn them on again.",
  rejected: "This browser’s service for alerts refused it. Tell whoever runs the hall.",
  unreachable: "The hall could not reach this browser’s service for alerts. Try again later.",
};

/** The kinds that the user has just chosen to skip, until the hall has them. */
const unsaved = signal<Item["kind"][] | null>(null);

async function save(skip: Item["kind"][]): Promise<void> {
  unsaved.value = skip;
  await subscribe(skip).finally(() => {
    if (unsaved.value === skip) unsaved.value = null;
  });
}

function Kinds({ skip }: { skip: Item["kind"][] }) {
  return GROUPS.map(([label, kinds]) => {
    const others = skip.filter((kind) => !kinds.includes(kind));
    return (
      <Check
        key={label}
        label={label}
        checked={others.length === skip.length}
        onChange={(on) => attempt(save(on ? others : [...others, ...kinds]))}
      />
    );
  });
}

function Controls() {
  const [outcome, setOutcome] = useState<PushTested["outcome"]>();
  async function toggle() {
    setOutcome(undefined);
    if (choice.value) offerDeclined.value = true;
    await (choice.value ? turnOff() : turnOn());
  }
  return (
    <>
      <p class="muted small">
        {choice.value
          ? "Alerts are on for this device. You get none while you look at the hall."
          : "Hear of your turns and challenges on this device, even when this page is closed."}
      </p>
      {choice.value && <Kinds skip={unsaved.value ?? choice.value.skip} />}
      <div class="row even">
        <RequestButton action={toggle}>Turn {choice.value ? "off" : "on"} alerts</RequestButton>
        {choice.value && (
          <RequestButton action={async () => setOutcome(await sendTest())}>
            Send a test
          </RequestButton>
        )}
      </div>
      {outcome && (
        <p class={outcome === "sent" ? "note good" : "note bad"} role="status">
          {OUTCOMES[outcome]}
        </p>
      )}
    </>
  );
}

export function AlertSettings() {
  const install = installOffer.value;
  return (
    <Section title="Alerts">
      {obstacle.value ? <p class="note gold">{OBSTACLES[obstacle.value]}</p> : <Controls />}
      {install && (
        <div class="row even">
          <RequestButton action={install}>Install the app</RequestButton>
        </div>
      )}
    </Section>
  );
}

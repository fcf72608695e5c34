import { useState } from "preact/hooks";
import type { DeclineReason, Item, OpenChallenge } from "wyrmhall-client";
import { go } from "../../router/location";
import { isAt } from "../../session/inGame";
import { classes } from "../../ui/classes";
import { Dialog } from "../../ui/Dialog";
import { RequestButton } from "../../ui/RequestButton";
import { ChallengeButton } from "./ChallengeDialog";
import { challengeAt, challenges } from "./challenges";
import { REASONS, reasonsAgainst, termsLine } from "./words";
import "./challenges.css";

function DeclineDialog({ challenge, onClose }: { challenge: OpenChallenge; onClose(): void }) {
  async function decline(reason?: DeclineReason) {
    await challenges.decline(challenge.id, reason);
    if (isAt(challenge.id)) go("/");
  }
  return (
    <Dialog title="Decline the challenge" onClose={onClose}>
      <div class="decline-reasons">
        <RequestButton inDialog class="primary" action={() => decline()}>
          No, thank you
        </RequestButton>
        <p class="help">
          Or tell <bdi>{challenge.user.name}</bdi> why:
        </p>
        {reasonsAgainst(challenge).map((reason) => (
          <RequestButton key={reason} inDialog action={() => decline(reason)}>
            {REASONS[reason]}
          </RequestButton>
        ))}
      </div>
    </Dialog>
  );
}

export function Answers({ challenge, small }: { challenge: OpenChallenge; small?: boolean }) {
  const [declining, setDeclining] = useState(false);
  async function accept() {
    await challenges.accept(challenge.id);
    if (!isAt(challenge.id)) go(`/t/${challenge.id}`);
  }
  return (
    <>
      <RequestButton class={classes("primary", small && "small")} action={accept}>
        Accept
      </RequestButton>
      <button
        type="button"
        class={classes("button", small && "small")}
        onClick={() => setDeclining(true)}
      >
        Decline
      </button>
      {declining && <DeclineDialog challenge={challenge} onClose={() => setDeclining(false)} />}
    </>
  );
}

export function ChallengeActions({ item }: { item: Item }) {
  if (item.kind === "challenge_ended" && item.user) {
    return <ChallengeButton user={item.user} label="Challenge again" small />;
  }
  const challenge = item.kind === "challenge" && challengeAt(item.id);
  if (!challenge) return null;
  return (
    <div class="row challenge-answers">
      <span class="help challenge-terms">{termsLine(challenge.listing)}</span>
      <Answers challenge={challenge} small />
    </div>
  );
}

import { signal } from "@preact/signals";
import type { OpenChallenge } from "wyrmhall-client";
import { isSlow } from "../../catalog/clocks";
import { gameName } from "../../catalog/games";
import { path } from "../../router/location";
import { inGame, isAt, onTv } from "../../session/inGame";
import { Banner } from "../../ui/Banner";
import { DismissButton } from "../../ui/DismissButton";
import { Answers } from "./Answers";
import { isAsked, openChallenges, ownPart } from "./challenges";
import { termsLine } from "./words";

const MOST_SHOWN = 2;

/** The challenges whose banner was put away. They are still in the inbox, or among one's tables. */
const dismissed = signal<readonly string[]>([]);

function Dismiss({ id }: { id: string }) {
  return <DismissButton onClick={() => (dismissed.value = [...dismissed.value, id])} />;
}

function IncomingBanner({ challenge }: { challenge: OpenChallenge }) {
  const { id, user, listing } = challenge;
  const text = (
    <>
      <bdi>{user.name}</bdi>{" "}
      {ownPart(challenge)?.partner ? "asks you to be their partner in" : "challenges you to"}{" "}
      <b>{gameName(listing.game)}</b>. <span class="challenge-terms">{termsLine(listing)}</span>
    </>
  );
  return (
    <Banner label="Challenge" class="gold" text={text}>
      <Answers challenge={challenge} small />
      <Dismiss id={id} />
    </Banner>
  );
}

function AgreedBanner({ challenge: { id, listing } }: { challenge: OpenChallenge }) {
  const text = (
    <>
      <b>{gameName(listing.game)}</b> is agreed, and waits for you.
    </>
  );
  return (
    <Banner label="Challenge" class="gold" text={text}>
      <a class="button small primary" href={`/t/${id}`}>
        Go to it
      </a>
      <Dismiss id={id} />
    </Banner>
  );
}

function isAgreed({ listing, invited }: OpenChallenge): boolean {
  const everyoneAnswered = invited.every(({ answer }) => answer);
  const someoneComes = invited.some(({ answer }) => answer === "accepted");
  return !isSlow(listing.clock) && everyoneAnswered && someoneComes;
}

export function ChallengeBanners() {
  const open = openChallenges.value;
  // Someone who only waits for an answer may be interrupted.
  const playing = inGame.value && !open.some(({ id }) => isAt(id));
  if (playing || onTv() || path.value === "/inbox") return null;
  const shown = open
    .filter(({ id }) => !isAt(id) && !dismissed.value.includes(id))
    .filter((each) => isAsked(each) || isAgreed(each))
    .slice(0, MOST_SHOWN);
  return (
    <>
      {shown.map((each) => {
        const Shown = isAsked(each) ? IncomingBanner : AgreedBanner;
        return <Shown key={each.id} challenge={each} />;
      })}
    </>
  );
}

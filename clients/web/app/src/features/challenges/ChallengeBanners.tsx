import type { OpenChallenge } from "wyrmhall-client";
import { isSlow } from "../../catalog/clocks";
import { gameName } from "../../catalog/games";
import { path } from "../../router/location";
import { inLiveGame, isAt, onTv } from "../../session/inGame";
import { storedSignal } from "../../session/storage";
import { Banner } from "../../ui/Banner";
import { DismissButton } from "../../ui/DismissButton";
import { Answers } from "./Answers";
import { isAsked, openChallenges, ownPart } from "./challenges";
import { termsLine } from "./words";

const MOST_SHOWN = 2;
const MOST_DISMISSED = 50;

/** The banners that were put away. Their challenges are still in the inbox, or among one's tables. */
const dismissed = storedSignal<readonly string[]>("challengesDismissed", []);

/** Putting the question away must not hide the call to the table that follows an answer. */
const bannerId = (challenge: OpenChallenge) => `${challenge.id}${isAsked(challenge) ? "?" : ""}`;

function Dismiss({ challenge }: { challenge: OpenChallenge }) {
  const dismiss = () =>
    (dismissed.value = [...dismissed.value, bannerId(challenge)].slice(-MOST_DISMISSED));
  return <DismissButton onClick={dismiss} />;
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
    <Banner label="Challenge" class="gold incoming-challenge" text={text}>
      <Answers challenge={challenge} small />
      <a class="button small primary" href={`/t/${id}`}>
        See it
      </a>
      <Dismiss challenge={challenge} />
    </Banner>
  );
}

function AgreedBanner({ challenge }: { challenge: OpenChallenge }) {
  const { id, listing } = challenge;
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
      <Dismiss challenge={challenge} />
    </Banner>
  );
}

function isAgreed({ listing, invited }: OpenChallenge): boolean {
  const everyoneAnswered = invited.every(({ answer }) => answer);
  const someoneComes = invited.some(({ answer }) => answer === "accepted");
  return !isSlow(listing.clock) && everyoneAnswered && someoneComes;
}

/** A phone shows only the first: a game that is agreed, then a live challenge, then one over days. */
const patience = (challenge: OpenChallenge) =>
  Number(isAsked(challenge)) + Number(isSlow(challenge.listing.clock));

export function ChallengeBanners() {
  if (inLiveGame.value || onTv() || path.value === "/inbox") return null;
  const shown = openChallenges.value
    .filter((each) => !isAt(each.id) && !dismissed.value.includes(bannerId(each)))
    .filter((each) => isAsked(each) || isAgreed(each))
    .sort((a, b) => patience(a) - patience(b))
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

import type { DeclineReason, Invitee, Listing, OpenChallenge } from "wyrmhall-client";
import { termsOf } from "../../catalog/terms";

export const REASONS: Record<DeclineReason, string> = {
  later: "Not right now",
  game: "Another game, please",
  options: "Other settings, please",
  too_fast: "A slower clock, please",
  too_slow: "A faster clock, please",
  only_rated: "A rated game, please",
  only_casual: "A casual game, please",
  only_registered: "I play only registered players",
  no_bots: "I do not play bots",
};

/** The reasons that could be true of this challenge. */
export function reasonsAgainst({ user, listing }: OpenChallenge): DeclineReason[] {
  const unfit: Partial<Record<DeclineReason, unknown>> = {
    too_fast: !listing.clock,
    only_rated: listing.rated || !user.registered,
    only_casual: !listing.rated,
    only_registered: user.registered,
    no_bots: !user.bot_account,
  };
  return (Object.keys(REASONS) as DeclineReason[]).filter((reason) => !unfit[reason]);
}

export function termsLine(listing: Listing): string {
  return [...(listing.size > 2 ? [`${listing.size} players`] : []), ...termsOf(listing)].join(
    " · ",
  );
}

/** What follows the name of someone who will not come. */
export function absenceWords({ answer, reason }: Invitee): string | undefined {
  if (answer === "expired") return "did not answer in time.";
  if (answer === "declined") return reason ? `declined: “${REASONS[reason]}.”` : "declined.";
  return undefined;
}

import type { MasterRanks } from "wyrmhall-client";
import { useLoaded } from "../../../ui/useLoaded";
import { eyrieApi } from "../state";

let asked: Promise<MasterRanks> | undefined;

/** The ranks never change, so all the rows of a leaderboard share one answer. */
function loadRanks(): Promise<MasterRanks> {
  asked ??= eyrieApi.masters().catch((error) => {
    asked = undefined;
    throw error;
  });
  return asked;
}

/** The name of the rank that a rating in the arena has reached. */
export function RankAt({ rating }: { rating: number }) {
  const ranks = useLoaded("ranks", loadRanks).value?.ranks;
  const rank = ranks?.findLast((each) => each.rating <= rating);
  return rank ? <span class="badge gold">{rank.name}</span> : null;
}

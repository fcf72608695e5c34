import type { ClanBadge } from "wyrmhall-client";
import { ChallengeButton } from "../organising";
import { clans, useFollowed } from "./requests";

/** On another clan's page, lets those who lead their own challenge it. */
export function Challenging({ rival }: { rival: ClanBadge }) {
  const { value: own } = useFollowed("own", () => clans().mine());
  if (!own?.clan || own.role === "member") return null;
  return (
    <div class="row">
      <ChallengeButton own={own.clan} rival={rival} />
    </div>
  );
}

/** The user's open challenges. */

import { signal } from "@preact/signals";
import { Challenges, type Client, type OpenChallenge } from "wyrmhall-client";
import { chime } from "../../session/chime";
import { me } from "../../session/client";
import { inboxItems } from "../../session/inbox";
import { isAt, isBusy, onTv } from "../../session/inGame";

/** Set with each new client, before any page that uses it is drawn. */
export let challenges: Challenges;
export const openChallenges = signal<readonly OpenChallenge[]>([]);

export const challengeAt = (table: string) => openChallenges.value.find(({ id }) => id === table);

export const ownPart = ({ invited }: OpenChallenge) =>
  invited.find(({ user }) => user.id === me.value?.id);

/** Whether the challenge awaits the user's answer. */
export function isAsked(challenge: OpenChallenge): boolean {
  const own = ownPart(challenge);
  return !!own && !own.answer;
}

/** Why the challenge at this table came to nothing, if the inbox says. */
export function useChallengeEnding(table: string): string | undefined {
  const endings = inboxItems.value.filter(({ kind }) => kind === "challenge_ended");
  return endings.find(({ challenge }) => challenge === table)?.text;
}

export function followChallenges(opened: Client): void {
  challenges = new Challenges(opened);
  openChallenges.value = [];
  challenges.on("change", (open) => (openChallenges.value = open));
  opened.on("push", (push) => {
    if (push.type !== "inbox_item" || onTv()) return;
    const { kind, table = "" } = push.item;
    const calls = kind === "challenge" || kind === "challenge_accepted";
    if (calls && (isAt(table) || !isBusy())) chime();
  });
}

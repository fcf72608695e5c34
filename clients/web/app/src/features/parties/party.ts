/** The user's party, which all of their tabs and devices share. */

import { computed, signal } from "@preact/signals";
import { type Client, Parties, type Party } from "wyrmhall-client";
import { me } from "../../session/client";
import { inGame, onTv } from "../../session/inGame";
import { showToast } from "../../ui/toasts";
import { partyNews } from "./words";

export let parties: Parties;
export const party = signal<Party | null>(null);

/** The other members. */
export const companions = computed(
  () => party.value?.members.filter(({ id }) => id !== me.value?.id) ?? [],
);
export const leadsParty = computed(() => party.value?.leader === me.value?.id);

export function followParty(opened: Client): void {
  parties = new Parties(opened);
  parties.on("change", (now) => {
    const news = partyNews(party.value, now, opened.user?.id ?? "");
    party.value = now;
    if (news && !inGame.value && !onTv()) showToast(news);
  });
}

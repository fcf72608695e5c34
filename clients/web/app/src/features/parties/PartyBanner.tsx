import { signal } from "@preact/signals";
import type { Item } from "wyrmhall-client";
import { path } from "../../router/location";
import { inboxItems } from "../../session/inbox";
import { inLiveGame, onTv } from "../../session/inGame";
import { readStored, writeStored } from "../../session/storage";
import { Banner } from "../../ui/Banner";
import { DismissButton } from "../../ui/DismissButton";
import { RequestButton } from "../../ui/RequestButton";
import { showToast } from "../../ui/toasts";
import { companions, leadsParty, parties, party } from "./party";
import { names } from "./words";
import "./parties.css";

/** The party whose banner the user has put away. */
const dismissed = signal(readStored<string>("partyDismissed"));

const memberWords = () =>
  `You are in a party. ${names(companions.value.slice(0, 1))} chooses the game.`;

async function join(id: string): Promise<void> {
  await parties.join(id);
  // The front page has the reminder, and the Friends page the party itself.
  if (!["/", "/friends"].includes(path.value)) showToast(memberWords());
}

export function PartyActions({ item: { party: id } }: { item: Item }) {
  if (!id) return null;
  return (
    <>
      <RequestButton class="small primary" action={() => join(id)}>
        {companions.value.length ? "Change party" : "Join"}
      </RequestButton>
      <RequestButton class="small" action={() => parties.decline(id)}>
        Decline
      </RequestButton>
    </>
  );
}

function Invitation({ item }: { item: Item }) {
  const text = (
    <>
      <b>
        <bdi>{item.user?.name}</bdi>
      </b>{" "}
      invites you to a party.
    </>
  );
  return (
    <Banner label="Party invitation" class="gold" text={text}>
      <PartyActions item={item} />
    </Banner>
  );
}

function Reminder({ id }: { id: string }) {
  const text = leadsParty.value
    ? `Quick match takes your party of ${companions.value.length + 1} along.`
    : memberWords();
  const dismiss = () => {
    dismissed.value = id;
    writeStored("partyDismissed", id);
  };
  return (
    <Banner label="Party" class="party-reminder" text={text}>
      <a class="button small" href="/friends">
        Party
      </a>
      <DismissButton onClick={dismiss} />
    </Banner>
  );
}

/** An unread invitation, or else a reminder of the party on the front page. */
export function PartyBanner() {
  if (inLiveGame.value || onTv()) return null;
  const invitation = inboxItems.value.find(({ kind, read }) => kind === "party_invite" && !read);
  if (invitation && path.value !== "/inbox") return <Invitation item={invitation} />;
  const id = party.value?.id;
  const shown = id && id !== dismissed.value && companions.value.length > 0 && path.value === "/";
  return shown ? <Reminder id={id} /> : null;
}

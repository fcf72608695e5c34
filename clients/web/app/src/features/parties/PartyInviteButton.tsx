import type { User } from "wyrmhall-client";
import { me } from "../../session/client";
import { Icon } from "../../ui/Icon";
import { RequestButton } from "../../ui/RequestButton";
import { leadsParty, parties, party } from "./party";

/** Only a leader can invite, or someone who has no party yet. */
export function PartyInviteButton({ user }: { user: User }) {
  const isAmong = (users?: User[]) => users?.some(({ id }) => id === user.id);
  if (user.id === me.value?.id || isAmong(party.value?.members)) return null;
  if (party.value && !leadsParty.value) return null;
  const invited = isAmong(party.value?.invited);
  return (
    <RequestButton inDialog action={() => parties[invited ? "remove" : "invite"](user.id)}>
      <Icon name={invited ? "close" : "people"} />{" "}
      {invited ? "Withdraw invitation" : "Invite to party"}
    </RequestButton>
  );
}

export { PartyActions, PartyBanner } from "./PartyBanner";
export { PartyInviteButton } from "./PartyInviteButton";
export { PartyPanel } from "./PartyPanel";
export { companions, followParty, leadsParty, party } from "./party";
export { names } from "./words";

export { BlockButton } from "./BlockButton";
export { BlockedUsers } from "./BlockedUsers";
export { useBlocked, useIsBlocked } from "./blocks";

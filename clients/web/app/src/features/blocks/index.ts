export { BlockButton } from "./BlockButton";
export { BlockedUsers } from "./BlockedUsers";

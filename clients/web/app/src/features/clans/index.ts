export { ClanActions } from "./ClanActions";
export { ClanOf } from "./ClanOf";

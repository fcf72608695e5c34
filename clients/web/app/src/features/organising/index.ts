export { BreakButton } from "./BreakButton";
export { CorrectButton } from "./CorrectButton";
export { EntrantMenu } from "./EntrantMenu";
export { EntryControls } from "./EntryControls";
export { OrganiserTools } from "./OrganiserTools";

export { BreakButton } from "./BreakButton";
export { ChallengeAnswer } from "./ChallengeAnswer";
export { ChallengeButton } from "./ChallengeButton";
export { CorrectButton } from "./CorrectButton";
export { EntrantMenu } from "./EntrantMenu";
export { EntryControls } from "./EntryControls";
export { OrganiserTools } from "./OrganiserTools";

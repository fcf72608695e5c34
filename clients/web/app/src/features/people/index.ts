export { MutedUsers } from "./MutedUsers";
export { followMutes, mute, muted } from "./mutes";
export { openPlayer } from "./openPlayer";
export { PlayerButton, PlayerName, SeatButton } from "./PlayerButton";
export { PlayerMenu } from "./PlayerMenu";

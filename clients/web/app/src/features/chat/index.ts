export { ChatPanel } from "./ChatPanel";
export { ChatRoom } from "./ChatRoom";
export { MutedUsers } from "./MutedUsers";
export { followMutes } from "./mutes";

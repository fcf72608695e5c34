export { ChatPanel } from "./ChatPanel";
export { ChatRoom } from "./ChatRoom";

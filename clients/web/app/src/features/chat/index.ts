export { ChatPanel } from "./ChatPanel";
export { ChatRoom } from "./ChatRoom";
export { ChatTool } from "./ChatTool";

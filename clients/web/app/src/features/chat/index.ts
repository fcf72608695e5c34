export { ChatPanel } from "./ChatPanel";
export { ChatRoom } from "./ChatRoom";
export { ChatTool } from "./ChatTool";
export { OneRoomComposer } from "./OneRoomComposer";

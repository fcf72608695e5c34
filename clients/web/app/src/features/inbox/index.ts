export { Bell, InboxToast } from "./Bell";
export { followInbox } from "./items";

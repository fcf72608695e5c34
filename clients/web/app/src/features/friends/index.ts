export { followFriends } from "../../session/friends";
export { FriendActions } from "./FriendActions";
export { FriendButton } from "./FriendButton";
export { FriendSettings } from "./FriendSettings";
export { FriendStatus, WatchButton } from "./FriendStatus";
export { friendOf } from "./relations";

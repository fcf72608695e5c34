export { BanPage, isBan } from "./BanPage";
export { MuteNotice, UnlessMuted, UnreadNotice } from "./Notices";
export { ReportButton } from "./ReportButton";
export { followModeration, isModerator, ownMute } from "./state";

export { BanPage, isBan } from "./BanPage";
export { MuteBanner, UnreadNotice } from "./Notices";
export { ReportButton } from "./ReportButton";
export { followModeration, isModerator } from "./state";

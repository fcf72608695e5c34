import { lazy } from "../../ui/lazy";

export { BanPage, isBan } from "./BanPage";
export { MuteNotice, UnlessMuted, UnreadNotice } from "./Notices";
export { ReportButton, ReportDialog } from "./ReportButton";
export { followModeration, isModerator, ownMute } from "./state";

export const ClanTools = lazy(() => import("./ClanTools").then((module) => module.ClanTools));

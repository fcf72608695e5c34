export { AlertOffer } from "./AlertOffer";
export { AlertSettings } from "./AlertSettings";
export { followAlerts } from "./following";
export { startServiceWorker } from "./serviceWorker";
export { UpdateBanner } from "./UpdateBanner";
export { watchForUpdates } from "./updates";

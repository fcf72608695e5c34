export { followRematches } from "./offers";
export { RematchActions, RematchButton, RematchNote } from "./Rematch";
export { RematchBanners } from "./RematchBanners";

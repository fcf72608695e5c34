export { followRematches } from "./offers";
export { RematchButton, RematchNote } from "./Rematch";
export { RematchBanners } from "./RematchBanners";

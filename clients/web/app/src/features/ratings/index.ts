export { BoardKinds } from "./BoardKinds";
export { RatingChange, RatingNote } from "./RatingChange";
export { RatingList } from "./RatingList";
export { useRatedSeats } from "./useRatedSeats";
export { changeText, ratingText, WHY_UNRATED } from "./words";

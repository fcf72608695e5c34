export { RatingChange, RatingNote } from "./RatingChange";
export { RatingList } from "./RatingList";
export { useRatedSeats } from "./useRatedSeats";
export { changeText, WHY_UNRATED } from "./words";

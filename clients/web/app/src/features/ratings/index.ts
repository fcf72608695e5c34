export { RatingList } from "./RatingList";

export { BlockButton } from "./BlockButton";

export { RematchButton, RematchNote } from "./Rematch";

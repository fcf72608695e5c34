export { FoundBanner, QueueBanner } from "./QueueBanner";
export { QuickMatchForm } from "./QuickMatchForm";
export { followQueue } from "./ticket";

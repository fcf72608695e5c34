export { FoundBanner, QueueBanner } from "./QueueBanner";
export { QuickMatchForm } from "./QuickMatchForm";
export { SlowSearches } from "./SlowSearches";
export { followQueue } from "./ticket";

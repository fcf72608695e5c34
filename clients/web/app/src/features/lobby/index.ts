export { lobbyFeed, useLobby } from "./feed";
export { StartButtons } from "./StartButtons";

import { loadGames } from "../../catalog/games";
import { isTheme, theme } from "../../session/preferences";
import { hear, tell } from "./parent";
import { signIn } from "./signIn";
import { reportSize } from "./size";
import "./embedding.css";

/** Begin to talk with the parent. `page` holds all that the frame shows. */
export function startEmbedding(page: HTMLElement): void {
  hear("theme", (message) => {
    if (isTheme(message.theme)) theme.value = message.theme;
    else tell({ type: "error", message: "`theme` must be light, dark or system" });
  });
  tell({ type: "ready" });
  reportSize(page);
  loadGames();
  signIn();
}

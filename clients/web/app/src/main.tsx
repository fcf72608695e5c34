import { render } from "preact";
import "./styles.css";
// Applies the stored theme, which every page needs.
import "./session/preferences";
import { startServiceWorker, watchForUpdates } from "./features/alerts";
import { App } from "./shell/App";

startServiceWorker();
watchForUpdates();
render(<App />, document.getElementById("app") as HTMLElement);

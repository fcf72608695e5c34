import { render } from "preact";
import "./styles.css";
// Applies the stored theme, which every page needs.
import "./session/preferences";
import { startServiceWorker, watchForUpdates } from "./features/alerts";
import { embedded } from "./router/embedded";
import { App } from "./shell/App";
import { lazy } from "./ui/lazy";

const EmbeddedApp = lazy(async () => (await import("./shell/EmbeddedApp")).EmbeddedApp);

if (!embedded) startServiceWorker();
watchForUpdates();
render(embedded ? <EmbeddedApp /> : <App />, document.getElementById("app") as HTMLElement);

import { render } from "preact";
import "./styles.css";
// Applies the stored theme, which every page needs.
import "./session/preferences";
import { App } from "./shell/App";

render(<App />, document.getElementById("app") as HTMLElement);

import { render } from "preact";
import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/seats.css";
import "./styles/shell.css";
import "./styles/hall.css";
import "./styles/frame.css";
import "./styles/side.css";
// Applies the stored theme, which every page needs.
import "./session/preferences";
import { App } from "./shell/App";

render(<App />, document.getElementById("app") as HTMLElement);

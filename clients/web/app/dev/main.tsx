/** The page of `wyrmhall dev`. With `?seat=` it is one viewer's table, which the page frames. */

import { render } from "preact";
import "../src/styles.css";
import "./dev.css";
import { connect } from "./connection";
import { ViewerPage } from "./ViewerPage";
import { WorkbenchPage } from "./WorkbenchPage";

const seat = new URLSearchParams(location.search).get("seat");
const viewer = seat === "spectator" ? null : Number(seat);

connect();
render(
  seat === null ? <WorkbenchPage /> : <ViewerPage seat={viewer} />,
  document.getElementById("app") as HTMLElement,
);

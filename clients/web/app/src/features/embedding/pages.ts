import { route } from "../../router/route";

/** The only pages that a frame can show. Their addresses begin with `/embed`. */
export const EMBEDDED_ROUTES = [
  route("/t/:id", () => import("./EmbeddedTable")),
  route("/t/:id/replay", () => import("./EmbeddedReplay")),
  route("/tv/:game", () => import("./StreamedTable")),
];

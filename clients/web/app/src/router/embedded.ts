/** Whether this page is for a frame in another site. docs/embedding.md is the manual. */

import { inHead } from "../ui/hall";

export const EMBED_PREFIX = "/embed";

/** The origins that may frame it, or `*`. The server names them on every page that can be framed. */
export const embedOrigins = inHead("meta[name=embed-origins]", "content")
  .split(" ")
  .filter(Boolean);

export const embedded = embedOrigins.length > 0;

/** Whether this page is for a frame in another site. docs/embedding.md is the manual. */

export const EMBED_PREFIX = "/embed";

/** The origins that may frame it, or `*`. The server names them on every page that can be framed. */
export const embedOrigins =
  document.querySelector<HTMLMetaElement>("meta[name=embed-origins]")?.content.split(" ") ?? [];

export const embedded = embedOrigins.length > 0;

/** The messages between this page and the site that frames it. docs/embedding.md lists them. */

import type { Public, Result } from "wyrmhall-client";
import { embedOrigins } from "../../router/embedded";

const VERSION = 1;

export interface ShownSeat {
  name: string;
  user?: string;
  bot?: string;
}

export type ToParent =
  | { type: "ready" }
  | { type: "size"; height: number }
  | { type: "jwt_wanted" }
  | { type: "signed_in"; user: string; name: string }
  | { type: "error"; message: string }
  | { type: "table"; table: null }
  | {
      type: "table";
      table: string;
      game: string;
      status: Public["status"];
      seat: number | null;
      your_turn: boolean;
    }
  | {
      type: "result";
      table: string;
      game: string;
      seat: number | null;
      seats: Record<string, ShownSeat>;
      result: Result;
    };

const isAllowed = (origin: string) => embedOrigins.includes(origin) || embedOrigins[0] === "*";

/** Until it is known, a message goes to each allowed origin, and the browser delivers only one. */
let parentOrigin = location.ancestorOrigins?.[0];

export function tell(message: ToParent): void {
  if (parent === window) return;
  const known = parentOrigin && embedOrigins.includes(parentOrigin);
  for (const origin of known ? [parentOrigin as string] : embedOrigins) {
    parent.postMessage({ wyrmhall: VERSION, ...message }, origin);
  }
}

/** Call `listen` with the parent's messages of one type, whose other fields may be anything. */
export function hear(type: string, listen: (message: Record<string, unknown>) => void): void {
  addEventListener("message", ({ source, origin, data }) => {
    if (source !== parent || parent === window || !isAllowed(origin)) return;
    if (data?.type !== type || data.wyrmhall === undefined) return;
    parentOrigin = origin;
    if (data.wyrmhall === VERSION) listen(data);
    else tell({ type: "error", message: `\`wyrmhall\` must be the number ${VERSION}` });
  });
}

import { signal } from "@preact/signals";
import { CasterDesk, type Client, type Desk } from "wyrmhall-client";
import { client } from "../../session/client";

const current = signal<Desk | null>(null);
let opened: { of: Client; controls: CasterDesk } | undefined;

/** The user's desk, which is followed from the first visit to its page. */
export function useDesk(): { desk: Desk | null; controls: CasterDesk } {
  if (opened?.of !== client) {
    opened = { of: client, controls: new CasterDesk(client) };
    opened.controls.on("change", (desk) => (current.value = desk));
  }
  return { desk: current.value, controls: opened.controls };
}

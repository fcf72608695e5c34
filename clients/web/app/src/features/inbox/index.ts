import type { Client } from "wyrmhall-client";

export function followInbox(_: Client): void {}

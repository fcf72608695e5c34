import type { Fields } from "wyrmhall-client";
import { client } from "../../session/client";
import { noteTable } from "../../session/tableNotes";

/** Create a table, and keep its invite so that the link to play survives a reload. */
export async function createTable(fields: Fields<"create">) {
  const table = await client.create(fields);
  noteTable(table.id, { invite: table.invite });
  return table;
}

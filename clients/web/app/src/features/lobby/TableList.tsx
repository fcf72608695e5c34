import type { Listing } from "wyrmhall-client";
import { TableRow } from "../../catalog/TableRow";
import { classes } from "../../ui/classes";
import type { Offer } from "./offers";

interface Props {
  title: string;
  tables: Listing[];
  /** Without it, a list that has no rows is not shown. */
  empty?: string;
  offer(table: Listing): Offer | undefined;
}

export function TableList({ title, tables, empty, offer }: Props) {
  const rows = tables.flatMap((table) => {
    const made = offer(table);
    if (!made) return [];
    return (
      <TableRow key={table.id} table={table} note={made.note}>
        <span class={classes("badge", made.tone)}>{made.label}</span>
      </TableRow>
    );
  });
  if (!rows.length && !empty) return null;
  return (
    <section class="panel table-list" aria-label={title}>
      <h2>{title}</h2>
      {rows.length ? <ul>{rows}</ul> : <p class="empty">{empty}</p>}
    </section>
  );
}

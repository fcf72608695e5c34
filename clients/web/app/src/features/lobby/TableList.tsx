import type { ComponentChildren } from "preact";
import type { Listing } from "wyrmhall-client";
import { TableRow } from "../../catalog/TableRow";

interface Props {
  title: string;
  tables: Listing[];
  empty?: string;
  action(table: Listing): ComponentChildren;
}

export function TableList({ title, tables, empty, action }: Props) {
  return (
    <section class="panel table-list" aria-label={title}>
      <h2>{title}</h2>
      {tables.length ? (
        <ul>
          {tables.map((table) => (
            <TableRow key={table.id} table={table}>
              {action(table)}
            </TableRow>
          ))}
        </ul>
      ) : (
        <p class="empty">{empty}</p>
      )}
    </section>
  );
}

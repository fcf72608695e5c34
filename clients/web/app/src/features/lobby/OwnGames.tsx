import type { OwnListing } from "wyrmhall-client";
import { awaiting } from "../../catalog/turns";
import { client, me } from "../../session/client";
import { ownOffer } from "./offers";
import { TableList } from "./TableList";

/** The user's tables. Each refresh of `tables` also brings the times left up to date. */
export function OwnGames({ tables }: { tables: OwnListing[] }) {
  const first = awaiting(tables, me.value);
  return (
    <TableList
      title="Your games"
      tables={[...first, ...tables.filter((table) => !first.includes(table))]}
      offer={(table) => ownOffer(table, me.value, client.now())}
    />
  );
}

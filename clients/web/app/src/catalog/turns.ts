/** Whose turn it is at the user's own tables. */

import type { OpenTurn, OwnListing, User } from "wyrmhall-client";

export function ownTurn(table: OwnListing, user: User | null): OpenTurn | undefined {
  return table.turns?.find(({ seat }) => user && table.seats[seat]?.user === user.id);
}

/** The tables at which it is the user's turn. The one with the least time left comes first. */
export function awaiting(tables: readonly OwnListing[], user: User | null): OwnListing[] {
  const until = (table: OwnListing) => ownTurn(table, user)?.until ?? Number.MAX_SAFE_INTEGER;
  return tables.filter((table) => ownTurn(table, user)).sort((a, b) => until(a) - until(b));
}

import type { Seat } from "wyrmhall-client";

/** A deleted account's seat may keep its id, but has a name that nobody else can take. */
export function isDeleted({ name }: Pick<Seat, "name">): boolean {
  return /^Deleted user( \(\d+\))?$/.test(name);
}

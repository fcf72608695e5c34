import type { ComponentChildren } from "preact";
import type { Listing } from "wyrmhall-client";
import { coverOf } from "../ui/covers";
import { list } from "../ui/words";
import { gameName } from "./games";
import { termsOf } from "./terms";

interface Props {
  table: Listing;
  href?: string;
  /** A sentence below the terms. */
  note?: string;
  children: ComponentChildren;
}

/** "Ada and Bo". Isolation marks keep a right-to-left name from reordering its neighbours. */
export function playersOf(
  { seats }: Pick<Listing, "seats">,
  wanted = (_seat: number) => true,
): string {
  const named = Object.entries(seats).filter(([seat]) => wanted(Number(seat)));
  return list(named.map(([, { name }]) => `\u2068${name}\u2069`));
}

/** A table in a list, as one link. The children go at the end of the row. */
export function TableRow({ table, href = `/t/${table.id}`, note, children }: Props) {
  return (
    <li>
      <a class="table-row" href={href}>
        <img src={coverOf(table.game)} alt="" />
        <span class="grow">
          <b>{gameName(table.game)}</b>
          <span>{playersOf(table) || "Nobody yet"}</span>
          <small class="muted">{termsOf(table).join(" · ")}</small>
          {note && <small>{note}</small>}
        </span>
        {children}
      </a>
    </li>
  );
}

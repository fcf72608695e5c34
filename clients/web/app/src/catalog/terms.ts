import type { Listing } from "wyrmhall-client";
import { duration, list } from "../ui/words";
import { clockWords } from "./clocks";
import { gameById } from "./games";
import { optionWords } from "./setup";

type Terms = Pick<
  Listing,
  "game" | "options" | "clock" | "rated" | "private" | "delay_ms" | "no_holidays" | "casters"
>;

/** "Ada and Bo". Isolation marks keep a right-to-left name from reordering its neighbours. */
export function castersOf({ casters = [] }: Pick<Listing, "casters">): string {
  return list(casters.map(({ name }) => `\u2068${name}\u2069`));
}

/** A table's settings as short labels, such as "Rated" and "No clock". */
export function termsOf(table: Terms): string[] {
  return [
    table.rated ? "Rated" : "Casual",
    clockWords(table.clock),
    ...(table.no_holidays ? ["No holidays"] : []),
    ...(table.private ? ["Private"] : []),
    ...(table.casters ? [`Hands shown to ${castersOf(table)}`] : []),
    ...(table.delay_ms ? [`Spectators ${duration(table.delay_ms)} behind`] : []),
    ...optionWords(gameById(table.game), table.options),
  ];
}

import type { Listing } from "wyrmhall-client";
import { duration } from "../ui/words";
import { clockWords } from "./clocks";
import { gameById } from "./games";
import { optionWords } from "./setup";

type Terms = Pick<
  Listing,
  "game" | "options" | "clock" | "rated" | "private" | "delay_ms" | "no_holidays"
>;

/** A table's settings as short labels, such as "Rated" and "No clock". */
export function termsOf(table: Terms): string[] {
  return [
    table.rated ? "Rated" : "Casual",
    clockWords(table.clock),
    ...(table.no_holidays ? ["No holidays"] : []),
    ...(table.private ? ["Private"] : []),
    ...(table.delay_ms ? [`Spectators ${duration(table.delay_ms)} behind`] : []),
    ...optionWords(gameById(table.game), table.options),
  ];
}

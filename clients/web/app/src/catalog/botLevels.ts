import type { Seat } from "wyrmhall-client";

export type BotLevel = NonNullable<Seat["bot"]>;

export const BOT_LEVELS: [BotLevel, string][] = [
  ["easy", "Easy"],
  ["normal", "Normal"],
  ["hard", "Hard"],
];

import type { Said, TableState } from "wyrmhall-client";

export type Room = Said["room"];

export const TITLES: Record<Room, string> = {
  players: "Players’ chat",
  team: "Team chat",
  spectators: "Spectators’ chat",
};

/** The rooms to show. A team's stays while it has lines, even if the teammate has gone. */
export function roomsOf(
  { seat, public: { teams = [], seats } }: Pick<TableState, "seat" | "public">,
  lines: readonly Said[],
): [Room, ...Room[]] {
  if (seat === null) return ["spectators"];
  const team = teams.findIndex((each) => each.includes(seat));
  const people = teams[team]?.filter((each) => seats[each]?.user) ?? [];
  const open = teams.length > 1 && people.length > 1;
  return open || lines.some((line) => line.team === team) ? ["players", "team"] : ["players"];
}

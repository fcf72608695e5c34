import type { Said, TableState } from "wyrmhall-client";

export type Room = Said["room"];

export const TITLES: Record<Room, string> = {
  players: "Players’ chat",
  team: "Team chat",
  spectators: "Spectators’ chat",
};

/** On the buttons that switch between rooms. */
export const TABS: Record<Room, string> = {
  players: "All players",
  team: "Team",
  spectators: "Spectators",
};

/** Whether anyone without a seat may be in the players' room. */
export function hasOrganisers({
  tournament,
  creator,
  seats,
  reserved = {},
}: TableState["public"]): boolean {
  const players = [
    ...Object.values(seats).map(({ user }) => user),
    ...Object.values(reserved).map(({ id }) => id),
  ];
  return !!tournament || (!!creator && !players.includes(creator));
}

/** The rooms to show. A team's stays while it has lines, even if the teammate has gone. */
export function roomsOf(
  { seat, public: { teams = [], seats } }: Pick<TableState, "seat" | "public">,
  lines: readonly Said[],
  organising: boolean,
): [Room, ...Room[]] {
  if (seat === null) return organising ? ["players", "spectators"] : ["spectators"];
  const team = teams.findIndex((each) => each.includes(seat));
  const people = teams[team]?.filter((each) => seats[each]?.user) ?? [];
  const open = teams.length > 1 && people.length > 1;
  return open || lines.some((line) => line.team === team) ? ["players", "team"] : ["players"];
}

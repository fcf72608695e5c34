import type { Dragon, DragonPortrait, Eyrie } from "wyrmhall-client";
import { capital } from "../../ui/words";

/** A name inside a sentence of plain text, where one that reads right to left must stay in place. */
export const nameOf = ({ name }: { name: string }) => `\u2068${name}\u2069`;

/** "Cinderwing hatchling", or "Adult Cinderwing". */
export function kindOf({ age, species_name }: Pick<DragonPortrait, "age" | "species_name">) {
  return age === "adult" ? `${capital(age)} ${species_name}` : `${species_name} ${age}`;
}

export const pageOf = ({ id }: Pick<Dragon, "id">) => `/eyrie/dragons/${id}`;

export const dragonOf = (eyrie: Eyrie, id: string | undefined) =>
  eyrie.dragons.find((dragon) => dragon.id === id);

export const teamOf = (eyrie: Eyrie, ids: readonly string[] = eyrie.team) =>
  ids.flatMap((id) => dragonOf(eyrie, id) ?? []);

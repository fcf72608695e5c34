import { readStored, writeStored } from "./storage";

/** What this browser keeps of a table, so that it survives a reload. */
export interface TableNote {
  /** The last one shown. */
  seq?: number;
  /** The first one seen, if that was before the end. */
  seedHash?: string;
  /** What this browser sent for the deal, from any tab. */
  entropy?: string[];
  invite?: string;
  /** The last line that was read in each room of the chat. */
  chatRead?: Record<string, number>;
  /** The last round whose ending has been read. */
  roundRead?: number;
  /** What the player has chosen and not yet sent. */
  draft?: number[];
}

/** Tables that were only watched have a list of their own, so as not to push out the user's. */
type Shelf = "tables" | "watched";

const NOTED_TABLES = 40;
const notes = (shelf: Shelf) => new Map(readStored<[string, TableNote][]>(shelf));

export function tableNote(id: string): TableNote {
  return { ...notes("watched").get(id), ...notes("tables").get(id) };
}

export function noteTable(id: string, change: TableNote, shelf: Shelf = "tables"): void {
  const all = notes(shelf);
  const note = { ...all.get(id), ...change };
  all.delete(id);
  writeStored(shelf, [...all.set(id, note)].slice(-NOTED_TABLES));
}

import { readStored, writeStored } from "./storage";

/** What this browser keeps of a table, so that it survives a reload. */
export interface TableNote {
  /** The last one shown. */
  seq?: number;
  /** The first one seen. */
  seedHash?: string;
  /** What this browser sent for the deal, from any tab. */
  entropy?: string[];
  invite?: string;
  /** The last line that was read in each room of the chat. */
  chatRead?: Record<string, number>;
}

const NOTED_TABLES = 40;
const notes = () => new Map(readStored<[string, TableNote][]>("tables"));

export function tableNote(id: string): TableNote {
  return notes().get(id) ?? {};
}

export function noteTable(id: string, change: TableNote): void {
  const all = notes();
  const note = { ...all.get(id), ...change };
  all.delete(id);
  writeStored("tables", [...all.set(id, note)].slice(-NOTED_TABLES));
}

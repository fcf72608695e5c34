import { useState } from "preact/hooks";

/** The panels beside a table. A phone shows one at a time, over the table. */
export type Sheet = "result" | "seating" | "log" | "chat";

export interface Sheets {
  open: Sheet | null;
  show(sheet: Sheet | null): void;
}

export function useSheets(): Sheets {
  const [open, show] = useState<Sheet | null>(null);
  return { open, show };
}

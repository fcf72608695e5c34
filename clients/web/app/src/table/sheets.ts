import { useEffect, useState } from "preact/hooks";

/** The panels beside a table. A phone shows one at a time, over the table. */
export type Sheet = "result" | "seating" | "log" | "chat";

export interface Sheets {
  open: Sheet | null;
  show(sheet: Sheet | null): void;
}

/** Which sheet is open. Escape closes it, unless a dialog is over it. */
export function useSheets(): Sheets {
  const [open, show] = useState<Sheet | null>(null);
  useEffect(() => {
    if (!open) return;
    function key(event: KeyboardEvent) {
      if (event.key !== "Escape" || document.querySelector("dialog[open]")) return;
      document.querySelector<HTMLElement>(".tools > [aria-expanded=true]")?.focus();
      show(null);
    }
    document.addEventListener("keydown", key);
    return () => document.removeEventListener("keydown", key);
  }, [open]);
  return { open, show };
}

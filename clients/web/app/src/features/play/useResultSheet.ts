import { useLayoutEffect } from "preact/hooks";
import type { GameTable, View } from "../../table/contract";
import type { Sheets } from "../../table/sheets";

/** Opens the result at the end, once the table has shown the move that brought it about. */
export function useResultSheet(sheets: Sheets, game: GameTable, view: View): void {
  useLayoutEffect(() => {
    const wait = view.finished && view.events.length ? game.finaleMs : 0;
    if (!wait) return sheets.show(view.finished ? "result" : null);
    const timer = setTimeout(() => sheets.show("result"), wait);
    return () => clearTimeout(timer);
  }, [view.finished]);
}

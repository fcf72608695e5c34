/** Why a player cannot use a tool now, or undefined if they can. */

import type { TableState } from "wyrmhall-client";

export function whyNoHint({ public: table, prompt }: TableState): string | undefined {
  if (table.rated) return "A rated game has no hints.";
  if (table.paused) return "There are no hints while the game is paused.";
  return prompt ? undefined : "You can ask for a hint when it is your turn.";
}

export function whyNoUndo({ public: table, prompt }: TableState): string | undefined {
  if (table.paused) return "Nothing can be undone while the game is paused.";
  if (!prompt) return "You can undo a move only during your own turn.";
  if (prompt.undo) return undefined;
  return "Nothing to undo. A move stands once it reveals something or another player acts.";
}

export function whyNoPause({ public: table }: TableState): string | undefined {
  if (table.rated) return "A rated game cannot be paused.";
  return table.paused ? "The game is paused already." : undefined;
}

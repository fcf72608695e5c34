/** Makes a `GameTable` of what a plug-in brings. docs/plug-in-tables.md describes its side. */

import type { GameInfo } from "wyrmhall-client";
import { broughtFile } from "../../catalog/games";
import { RulesPage } from "../../catalog/RulesPage";
import type { GameTable, TableProps } from "../contract";
import { Fault } from "./Fault";
import { loadModule } from "./loadModule";
import { MountedTable } from "./MountedTable";
import { wordsOf } from "./words";
import "./plug-in.css";

const tables = new Map<string, Promise<GameTable>>();

function FaultNote({ text }: { text: string }) {
  return (
    <details class="note gold plug-in-fault">
      <summary>This game’s own table failed, so here is a plain one.</summary>
      <p>The game is unharmed. Reload the page to try its table again. For its author:</p>
      <code>{text}</code>
    </details>
  );
}

async function load(game: GameInfo, base: string, plain: GameTable): Promise<GameTable> {
  const Reference = broughtFile(game, "rules.md")
    ? () => <RulesPage game={game} />
    : plain.Reference;
  const script = broughtFile(game, "table.js");
  if (!script) return { ...plain, Reference };

  const fault = new Fault(base);
  const module = await loadModule(script, broughtFile(game, "table.css")).catch((error) =>
    fault.report(error),
  );
  function Table(table: TableProps) {
    const text = fault.text.value;
    if (module && !text) {
      return <MountedTable key={table.table} module={module} fault={fault} table={table} />;
    }
    return (
      <div class="plug-in">
        {table.mode !== "overlay" && <FaultNote text={text ?? ""} />}
        <plain.Table {...table} />
      </div>
    );
  }
  return { ...wordsOf(module ?? {}, fault, plain), Table, Reference };
}

/** It is made once for a page, as its module is. */
export function plugInTable(game: GameInfo, plain: GameTable): Promise<GameTable> {
  const base = game.web?.base ?? "";
  const table = tables.get(base) ?? load(game, base, plain);
  tables.set(base, table);
  return table;
}

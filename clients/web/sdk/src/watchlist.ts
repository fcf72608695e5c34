import type { Api } from "./api.js";
import { ConnectionLost, WyrmhallError } from "./errors.js";
import { ignore, type Link } from "./link.js";
import { type AnyGame, isOver, type Shapes } from "./state.js";
import { Table, type TableFrame, type TableHost, type TableOptions } from "./table.js";

interface Promised {
  table: Promise<Table>;
  resolve(table: Table): void;
  reject(error: Error): void;
}

/** The tables that a client watches. A `Table` exists from its first snapshot on. */
export class Watchlist implements TableHost {
  readonly tables = new Map<string, Table>();
  private readonly awaited = new Map<string, Promised>();
  /** Unwatched tables whose frames may still be on their way. */
  private readonly leaving = new Set<string>();
  /** Unwatched tables at which the user still sat. */
  private readonly left = new Set<string>();

  constructor(
    readonly link: Link,
    readonly api: Api,
    readonly options: TableOptions,
  ) {}

  /** Get the table, sending `watch` unless it is already watched. */
  open<Game extends Shapes = AnyGame>(id: string): Promise<Table<Game>> {
    const asked = this.tables.has(id) || this.awaited.has(id);
    const table = this.expect(id);
    if (!asked) this.ask(id);
    return table as unknown as Promise<Table<Game>>;
  }

  /** Get the table once its first snapshot has arrived. */
  expect(id: string): Promise<Table> {
    const known = this.tables.get(id);
    if (known) return Promise.resolve(known);
    let awaited = this.awaited.get(id);
    if (!awaited) {
      let settle = { resolve: ignore, reject: ignore } as Omit<Promised, "table">;
      const table = new Promise<Table>((resolve, reject) => {
        settle = { resolve, reject };
      });
      awaited = { table, ...settle };
      this.awaited.set(id, awaited);
    }
    return awaited.table;
  }

  async unwatch(id: string): Promise<void> {
    const table = this.tables.get(id);
    if (!table) return;
    if (table.state.seat !== null && !isOver(table.state)) this.left.add(id);
    table.end(new WyrmhallError("the table is no longer watched"));
    this.leaving.add(id);
    // Ignore a failure: a lost socket stops watching anyway.
    await this.link.request("unwatch", { table: id }, true).catch(ignore);
    this.leaving.delete(id);
  }

  receive(frame: TableFrame): void {
    const id = frame.table;
    const known = this.tables.get(id);
    if (known) known.receive(frame);
    else if (frame.type === "snapshot" && (this.awaited.has(id) || !this.leaving.has(id))) {
      const table = new Table(this, frame);
      table.on("close", () => this.tables.delete(id));
      this.tables.set(id, table);
      this.awaited.get(id)?.resolve(table);
      this.awaited.delete(id);
    }
  }

  /** Those of the user's tables that this client has never watched. */
  unseen(ids: string[]): string[] {
    return ids.filter((id) => !this.tables.has(id) && !this.awaited.has(id) && !this.left.has(id));
  }

  /** Watch everything again, on a new socket. */
  resume(): void {
    for (const table of this.tables.values()) table.resume();
    for (const id of this.awaited.keys()) this.ask(id);
  }

  close(reason: Error): void {
    for (const table of [...this.tables.values()]) table.end(reason);
    for (const awaited of this.awaited.values()) awaited.reject(reason);
    this.awaited.clear();
  }

  private ask(id: string): void {
    this.link.request("watch", { table: id }, true).catch((error) => {
      if (error instanceof ConnectionLost) return;
      this.awaited.get(id)?.reject(error);
      this.awaited.delete(id);
    });
  }
}

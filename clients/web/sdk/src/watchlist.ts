import type { Api } from "./api.js";
import { ConnectionLost, WyrmhallError } from "./errors.js";
import { ignore, type Link } from "./link.js";
import { type AnyGame, isOver, type Shapes } from "./state.js";
import {
  Table,
  type TableFrame,
  type TableHost,
  type TableOptions,
  type WatchOptions,
} from "./table.js";

type View = WatchOptions["view"];

interface Promised {
  view: View;
  table: Promise<Table>;
  resolve(table: Table): void;
  reject(error: Error): void;
}

/** The tables that a client watches. A `Table` exists from its first snapshot on. */
export class Watchlist implements TableHost {
  readonly tables = new Map<string, Table>();
  private readonly awaited = new Map<string, Promised>();
  /** Unwatched tables whose frames may still be on their way, until the promise settles. */
  private readonly leaving = new Map<string, Promise<unknown>>();
  /** Unwatched tables at which the user still sat. */
  private readonly left = new Set<string>();

  constructor(
    readonly link: Link,
    readonly api: Api,
    readonly options: TableOptions,
  ) {}

  /** Get the table, sending `watch` unless it is already watched. A watch of another view ends. */
  open<Game extends Shapes = AnyGame>(id: string, view?: View): Promise<Table<Game>> {
    // A player is refused open hands, and must not lose the view from their seat by asking.
    if (view === "open" && typeof this.tables.get(id)?.state.seat === "number") {
      const granted = this.link.request("watch", { table: id, view });
      return granted.then(() => this.unwatch(id)).then(() => this.open(id, view));
    }
    const held = this.tables.get(id) ?? this.awaited.get(id);
    const asked = held && held.view === view;
    if (held && !asked) void this.unwatch(id);
    const table = this.expect(id, view);
    if (!asked) void this.ask(id);
    return table as unknown as Promise<Table<Game>>;
  }

  /** Get the table once its first snapshot has arrived. */
  expect(id: string, view?: View): Promise<Table> {
    const known = this.tables.get(id);
    if (known) return Promise.resolve(known);
    let awaited = this.awaited.get(id);
    if (!awaited) {
      let settle = { resolve: ignore, reject: ignore } as Omit<Promised, "table" | "view">;
      const table = new Promise<Table>((resolve, reject) => {
        settle = { resolve, reject };
      });
      awaited = { view, table, ...settle };
      this.awaited.set(id, awaited);
    }
    return awaited.table;
  }

  async unwatch(id: string): Promise<void> {
    const [table, awaited] = [this.tables.get(id), this.awaited.get(id)];
    if (!table && !awaited) return;
    if (table && table.state.seat !== null && !isOver(table.state)) this.left.add(id);
    // Ignore a failure: a lost socket stops watching anyway.
    const leaving = this.link.request("unwatch", { table: id }, true).catch(ignore);
    this.leaving.set(id, leaving);
    const reason = new WyrmhallError("the table is no longer watched");
    this.awaited.delete(id);
    awaited?.reject(reason);
    table?.end(reason);
    await leaving;
    if (this.leaving.get(id) === leaving) this.leaving.delete(id);
  }

  receive(frame: TableFrame): void {
    const id = frame.table;
    const known = this.tables.get(id);
    if (known) known.receive(frame);
    else if (frame.type === "snapshot" && !this.leaving.has(id)) {
      const view = this.awaited.get(id)?.view;
      if (view && frame.seat !== null) return;
      const table = new Table(this, frame, view);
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
    for (const id of this.awaited.keys()) void this.ask(id);
  }

  close(reason: Error): void {
    for (const table of [...this.tables.values()]) table.end(reason);
    for (const awaited of this.awaited.values()) awaited.reject(reason);
    this.awaited.clear();
  }

  private async ask(id: string): Promise<void> {
    const awaited = this.awaited.get(id);
    // Until the earlier watch has ended, a snapshot may be of the other view.
    while (this.leaving.has(id)) await this.leaving.get(id);
    const wanted = () => this.awaited.get(id) === awaited;
    if (!awaited || !wanted()) return;
    this.link.request("watch", { table: id, view: awaited.view }, true).catch((error) => {
      if (error instanceof ConnectionLost || !wanted()) return;
      awaited.reject(error);
      this.awaited.delete(id);
    });
  }
}

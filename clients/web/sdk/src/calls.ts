import type { Table } from "./table.js";

/** Keeps a tournament's tables for `Client.match`, so that a bot that only queues can take part. */
export class Calls {
  private tables: Table[] | null = [];

  /** Something else plays them from now on. */
  ignore(): void {
    this.tables = null;
  }

  get wanted(): boolean {
    return this.tables !== null;
  }

  add(table: Table): void {
    if (this.tables && table.state.public.tournament) {
      this.tables = [...this.tables.filter((each) => each !== table && isOpen(each)), table];
    }
  }

  take(): Table | undefined {
    this.tables &&= this.tables.filter(isOpen);
    return this.tables?.shift();
  }
}

const isOpen = (table: Table) => !table.state.public.result;

import { signal } from "@preact/signals";
import { type DealCheck, isOver, type Table } from "wyrmhall-client";
import { noteTable, tableNote } from "../../session/tableNotes";
import { same } from "../../ui/same";

const DELAY_MARGIN_MS = 500;
const NOTED_ENTROPY = 8;

/** Checks the deal at the end, against what this browser saw and sent in any of its pages. */
export class DealWitness {
  readonly check = signal<DealCheck | null>(null);
  readonly close;

  constructor(private readonly table: Table) {
    const { seedHash } = tableNote(table.id);
    if (seedHash) table.recall(seedHash);
    this.close = table.on("change", () => this.note());
    this.note();
    this.verify().catch(() => {});
  }

  private note(): void {
    const { id, state, entropy: sent } = this.table;
    const { seedHash, entropy = [] } = tableNote(id);
    for (const text of entropy) sent.add(text);
    // A hash that is first seen after the end proves nothing.
    const first = seedHash ?? (isOver(state) ? undefined : state.public.seed_hash);
    const now = { seedHash: first, entropy: [...sent].slice(-NOTED_ENTROPY) };
    if (first === seedHash && same(now.entropy, entropy)) return;
    noteTable(id, now, state.seat === null && !sent.size ? "watched" : "tables");
  }

  private async verify(): Promise<void> {
    const endsHere = !isOver(this.table.state);
    const { seat, public: table } = await this.table.until(isOver);
    // A player sees the end at once, but the replay is held back with the spectators' view.
    const held = endsHere && seat !== null && table.delay_ms;
    if (held) await new Promise((resolve) => setTimeout(resolve, held + DELAY_MARGIN_MS));
    this.check.value = await this.table.verify();
  }
}

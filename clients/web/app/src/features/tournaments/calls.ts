/** What happens when a tournament has seated the user: they are taken to the table, or called. */

import { signal } from "@preact/signals";
import { isOver, type Table, type TableState } from "wyrmhall-client";
import { go, path } from "../../router/location";
import { isTyping } from "../../session/attention";
import { ring } from "../../session/chime";
import { client, ownTables } from "../../session/client";
import { isAt, isBusy, onTv, tableHere } from "../../session/inGame";
import { callSound } from "../../session/preferences";
import { tournaments } from "../../session/tournaments";

/** How long the last game's result stays before the next table takes its place. */
const RESULT_MS = 4000;

export interface Call {
  table: string;
  tournament: string;
  /** `unready` until the user has said that they are there, and `ready` until the others have. */
  stage: "unready" | "ready" | "begun";
  readyBy?: number;
}

/** The latest table of each tournament at which the user is wanted. */
export const calls = signal<readonly Call[]>([]);

export function endCall(table: string): void {
  calls.value = calls.value.filter((call) => call.table !== table);
}

function callOf({ table, seat, public: shown }: TableState): Call {
  const ready = shown.seats[seat ?? -1]?.ready ? "ready" : "unready";
  const stage = shown.status === "waiting" ? ready : "begun";
  return { table, tournament: shown.tournament ?? "", stage, readyBy: shown.ready_by };
}

function show(state: TableState): void {
  const call = callOf(state);
  calls.value = [...calls.value.filter(({ tournament }) => tournament !== call.tournament), call];
}

function takeTo(table: string): void {
  const occupied = isBusy() || onTv() || path.value === "/desk" || isTyping();
  if (!occupied && !isAt(table)) go(`/t/${table}`);
}

function summon(table: string): void {
  if (callSound.peek()) ring();
  const from = path.value;
  const awaited = () => calls.value.some((call) => call.table === table);
  if (!tableHere.value) takeTo(table);
  else setTimeout(() => path.value === from && awaited() && takeTo(table), RESULT_MS);
}

/** Follow the ready check to its end. Leaving the table's page closes `table`, so watch anew. */
async function follow(table: Table, wandered = false): Promise<void> {
  const stop = table.on("change", show);
  const state = await table.until((now) => now.public.status !== "waiting").catch(() => null);
  stop();
  if (!state) return follow(await client.watch(table.id), true);
  show(state);
  const playing = state.seat !== null && !isOver(state);
  if (!playing) endCall(table.id);
  if (!playing) ownTables.value = ownTables.value.filter((id) => id !== table.id);
  else if (wandered && !isAt(table.id)) summon(table.id);
  // A page that does not show the game must not count as being at it.
  if (!isAt(table.id)) await table.unwatch();
}

function onMatched(table: Table): void {
  const { id, state } = table;
  show(state);
  if (!isAt(id) && !isOver(state)) {
    ownTables.value = [id, ...ownTables.value.filter((each) => each !== id)];
  }
  if (callOf(state).stage === "unready") summon(id);
  follow(table).catch(() => endCall(id));
}

/** It comes after `followEntries`. */
export function followCalls(): void {
  tournaments.on("matched", onMatched);
}

/** The workbench's status, which its socket keeps current, and the way to command it. */

import { signal } from "@preact/signals";
import { games } from "../src/catalog/games";
import { showToast } from "../src/ui/toasts";
import type { Command, Status } from "./messages";

const RETRY_MS = 1000;

export const status = signal<Status | null>(null);
export const lost = signal(false);

function accept(next: Status): void {
  games.value = next.game ? [next.game] : [];
  status.value = next;
}

export function connect(): void {
  const socket = new WebSocket(`ws://${location.host}/dev/status`);
  socket.onmessage = ({ data }) => {
    // The command has been started again, perhaps for another game.
    if (lost.value) location.reload();
    else accept(JSON.parse(data));
  };
  socket.onclose = () => {
    lost.value = true;
    setTimeout(connect, RETRY_MS);
  };
}

function shown(revision: number): Promise<void> {
  return new Promise((resolve) => {
    const stop = status.subscribe((now) => {
      if (!now || now.revision < revision) return;
      resolve();
      queueMicrotask(() => stop());
    });
  });
}

/** Resolves once `status` shows the outcome, with whether the command was carried out. */
export async function send(command: Command): Promise<boolean> {
  const request = { method: "POST", body: JSON.stringify(command) };
  const response = await fetch("/dev/commands", request).catch(() => undefined);
  if (!response) return false;
  const answer: { revision: number; refused?: string } = await response.json();
  if (answer.refused) showToast(answer.refused);
  await shown(answer.revision);
  return !answer.refused;
}

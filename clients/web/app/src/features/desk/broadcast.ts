/** What an overlay's stream has said so far, and the moment to draw from it. */

import {
  applyPatch,
  fromSnapshot,
  type OverlayMessage,
  type Public,
  type Scene,
  type TableState,
} from "wyrmhall-client";
import { LOG_LENGTH, type LoggedEvent, type Moment } from "../../table/view";

export interface Broadcast {
  scene?: Scene;
  /** The server's clock minus this device's, in milliseconds. */
  skew: number;
  /** It is of the scene's table. */
  state?: TableState;
  log: LoggedEvent[];
  stepped: boolean;
}

export const OFF_AIR: Broadcast = { skew: 0, log: [], stepped: false };

export function advanced(before: Broadcast, message: OverlayMessage): Broadcast {
  if (message.type === "scene") {
    const kept = message.table === before.state?.table ? before : OFF_AIR;
    return { ...kept, scene: message, skew: message.time - Date.now() };
  }
  const stepped = message.type === "patch";
  const state = stepped ? before.state && applyPatch(before.state, message) : fromSnapshot(message);
  if (!state) return before;
  const next = (before.log.at(-1)?.id ?? 0) + 1;
  const added = state.events.map((event, index) => ({ id: next + index, event }));
  const log = [...(stepped ? before.log : []), ...added].slice(-LOG_LENGTH);
  return { ...before, state, log, stepped };
}

function unnamed(seats: Public["seats"]): Public["seats"] {
  return Object.fromEntries(
    Object.entries(seats).map(([at, seat]) => [at, { ...seat, name: `Player ${Number(at) + 1}` }]),
  );
}

/** The table as the scene wants it drawn. Hands go with the scene, before the next snapshot. */
export function momentOf({ scene, state, log, stepped, skew }: Broadcast): Moment | undefined {
  if (!scene || !state) return undefined;
  const { seats, clocks } = state.public;
  const table = {
    ...state.public,
    seats: scene.names ? seats : unnamed(seats),
    clocks: clocks && scene.held ? { ...clocks, running: [] } : clocks,
  };
  const open = scene.hands && state.private !== null;
  return { mode: "overlay", state: { ...state, public: table }, log, stepped, skew, open };
}

/** This browser's one client, and what it knows of the server and the user, as signals. */

import { signal } from "@preact/signals";
import {
  Api,
  Client,
  Closed,
  type ConnectionStatus,
  type Fields,
  type GameInfo,
  login,
  Refusal,
  redeem,
  type ServerInfo,
  type Ticket,
  type User,
} from "wyrmhall-client";
import { go, path } from "./router";
import { noteTable, recall, remember } from "./stored";
import { tell } from "./ui/toasts";
import { capital, spaced } from "./ui/words";

const RETRY_MS = 2000;

/** Set by `start`, before any page that uses it is drawn. */
export let client: Client;
export const api = new Api(location.origin, () => client?.token);

export const status = signal<ConnectionStatus>("connecting");
/** Why there is no session: the hall wants a pass code, or the session was ended. */
export const barred = signal<"invitation" | Error | null>(null);
export const me = signal<User | null>(null);
export const server = signal<ServerInfo | null>(null);
export const games = signal<GameInfo[]>([]);
export const muted = signal<string[]>([]);
export const ownTables = signal<string[]>([]);
export const ticket = signal<Ticket | null>(null);
export const notice = signal<string | null>(null);

let leaving = false;

export function gameById(id: string | undefined): GameInfo | undefined {
  return games.value.find((game) => game.id === id);
}

export function gameName(id: string): string {
  return gameById(id)?.name ?? capital(spaced(id));
}

export async function loadGames(): Promise<void> {
  try {
    const installed = await api.games();
    const minutes = (game: GameInfo) => game.presets[0]?.minutes ?? 0;
    games.value = installed.sort((a, b) => minutes(a) - minutes(b));
  } catch {
    setTimeout(loadGames, RETRY_MS);
  }
}

/** Connect with the stored token, or as a new guest. Settles with the first answer. */
export function enter(name?: string, passCode?: string): Promise<void> {
  const token = recall<string>("token");
  client = new Client(location.origin, {
    token,
    name,
    passCode,
    autoReady: false,
    checkDeals: false,
  });
  follow(client);
  return new Promise((resolve, reject) => {
    client.on("status", (now, error) => {
      if (now === "online") resolve();
      if (now === "closed") reject(error);
    });
  });
}

export async function start(): Promise<void> {
  const hadToken = recall("token") !== undefined;
  try {
    await enter();
  } catch (error) {
    if (hadToken && recall("token") === undefined) return start();
    const info = await api.server().catch(() => null);
    const uninvited = info?.invite_only && !hadToken && error instanceof Refusal;
    barred.value = uninvited ? "invitation" : (error as Error);
  }
}

function follow(opened: Client): void {
  opened.on("welcome", (welcome) => {
    remember("token", welcome.token);
    barred.value = null;
    server.value = welcome.server;
    muted.value = welcome.muted;
    ownTables.value = welcome.tables;
  });
  opened.on("status", (now, error) => {
    status.value = now;
    if (now !== "closed" || leaving) return;
    const revoked =
      error instanceof Refusal
        ? error.code === "unauthorized"
        : error instanceof Closed && error.closeCode === 4001;
    if (revoked && recall("token") === opened.token) remember("token", null);
    if (me.value) barred.value = error;
  });
  opened.on("user", (user) => (me.value = user));
  opened.on("notice", ({ text }) => (notice.value = text));
  opened.on("ticket", (now) => (ticket.value = now));
  opened.on("matched", (table) => go(`/t/${table.id}`));
  opened.on("requeued", ({ table }) => {
    if (path.value === `/t/${table}`) go("/", { replace: true });
    tell("Someone was not ready, so you have your place in the queue back.");
  });
}

// A change of user starts the page afresh, so that nothing of the last one stays on it.
addEventListener("storage", ({ key }) => {
  const token = recall("token");
  if (key === "wyrmhall.token" && token && client && token !== client.token) location.reload();
});

export async function signIn(by: { name: string; password: string } | { code: string }) {
  const here = location.origin;
  const { token } = await ("code" in by
    ? redeem(here, by.code)
    : login(here, by.name, by.password));
  remember("token", token);
  if (path.value === "/account") location.assign("/");
  else location.reload();
}

/** End this identity with `request`, and come back as a stranger. */
export async function leave(request: () => Promise<void>): Promise<void> {
  leaving = true;
  try {
    await request();
  } catch (error) {
    leaving = false;
    throw error;
  }
  remember("token", null);
  location.assign("/");
}

export async function createTable(fields: Fields<"create">) {
  const table = await client.create(fields);
  noteTable(table.id, { invite: table.invite });
  return table;
}

export async function mute(user: string, on: boolean): Promise<void> {
  await client.mute(user, on);
  muted.value = [...muted.value.filter((each) => each !== user), ...(on ? [user] : [])];
}

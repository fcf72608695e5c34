/** This browser's one client, and what it knows of the server and the user, as signals. */

import { signal } from "@preact/signals";
import {
  Api,
  Client,
  type ClientOptions,
  Closed,
  type ConnectionStatus,
  Refusal,
  type ServerInfo,
  type User,
} from "wyrmhall-client";
import { showToast } from "../ui/toasts";
import { bringGuest } from "./carrying";
import { forgetUser, readStored, writeStored } from "./storage";

/** Set by `start`, before any page that uses it is drawn. */
export let client: Client;
export const api = new Api(location.origin, () => client?.token ?? readStored<string>("token"));

export const status = signal<ConnectionStatus>("connecting");
/** Why there is no session: the hall wants a pass code, or the session was ended. */
export const lockedOut = signal<"invitation" | Error | null>(null);
export const me = signal<User | null>(null);
export const server = signal<ServerInfo | null>(null);
export const ownTables = signal<string[]>([]);
export const notice = signal<string | null>(null);
/** Why the hall cannot do what it was asked, while the client keeps trying. */
export const trouble = signal<Refusal | null>(null);

let leaving = false;

const clientListeners: ((client: Client) => void)[] = [];

/** Call `listen` with each new client before it connects, so that a feature misses no push. */
export function onClient(listen: (client: Client) => void): void {
  clientListeners.push(listen);
}

/** Connect with the stored token, or as a new guest. Resolves once online, or rejects if closed. */
export function connect(name?: string, passCode?: string): Promise<void> {
  return open({ token: readStored<string>("token"), name, passCode });
}

/** Connect as a user of the site that frames this page. `jwt` gets a fresh JWT from it. */
export async function connectWithJwt(jwt: () => Promise<string>): Promise<void> {
  await open({ jwt }).catch((error) => (lockedOut.value = error));
}

function open(who: ClientOptions): Promise<void> {
  client = new Client(location.origin, {
    ...who,
    autoReady: false,
    // Elsewhere the user may be in another game, so matchmaking decides. A tournament calls long
    // after they asked, when they may have left the tab open and gone.
    readyWhenMatched: (id, { tournament }) => !tournament && location.pathname === `/t/${id}`,
    checkDeals: false,
  });
  follow(client);
  for (const listen of clientListeners) listen(client);
  return new Promise((resolve, reject) => {
    client.on("status", (now, error) => {
      if (now === "online") resolve();
      if (now === "closed") reject(error);
    });
  });
}

export async function start(): Promise<void> {
  await bringGuest();
  const hadToken = readStored("token") !== undefined;
  try {
    await connect();
  } catch (error) {
    if (hadToken && readStored("token") === undefined) return start();
    const info = await api.server().catch(() => null);
    const uninvited = info?.invite_only && !hadToken && error instanceof Refusal;
    lockedOut.value = uninvited ? "invitation" : (error as Error);
  }
}

function follow(opened: Client): void {
  opened.on("welcome", (welcome) => {
    writeStored("token", welcome.token);
    lockedOut.value = null;
    server.value = welcome.server;
    ownTables.value = welcome.tables;
  });
  opened.on("status", (now, error) => {
    status.value = now;
    if (now !== "closed" || leaving) return;
    const revoked =
      error instanceof Refusal
        ? error.code === "unauthorized"
        : error instanceof Closed && error.closeCode === 4001;
    if (revoked && readStored("token") === opened.token) forgetUser();
    if (me.value) lockedOut.value = error;
  });
  opened.on("trouble", (now) => (trouble.value = now));
  opened.on("user", (user) => (me.value = user));
  opened.on("renamed", ({ name }) => showToast(`Your name is now \u2068${name}\u2069.`));
  opened.on("notice", ({ text }) => (notice.value = text));
}

// Reload when another tab changes the user, so that none of the previous user's data stays shown.
addEventListener("storage", ({ key }) => {
  const token = readStored("token");
  if (key === "wyrmhall.token" && token && client && token !== client.token) location.reload();
});

/** Run `request`, which signs out or deletes the account. Then forget the user and reload. */
export async function endSession(request: () => Promise<void>): Promise<void> {
  leaving = true;
  try {
    await request();
  } catch (error) {
    leaving = false;
    throw error;
  }
  forgetUser();
  location.assign("/");
}

/** The address to put in links for others. */
export const hallAddress = () => server.value?.url ?? location.origin;

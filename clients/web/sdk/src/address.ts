import { WyrmhallError } from "./errors.js";

export interface Address {
  /** The base of the HTTP routes, without a final slash. */
  http: string;
  socket: string;
  /** Present when the address was a table's link. */
  table?: string;
  invite?: string;
  /** Present when it was a tournament's link. Its link for players may hold the entry `code`. */
  tournament?: string;
  code?: string;
}

/** A hall may itself be served under `/tournaments` or `/clans`. */
const PATH =
  /^(.*?)(?:\/t\/([^/]+)|\/(tournaments|clans)\/(?!ws\/?$|t\/)([^/]+)(?:\/.*)?|\/ws)?\/?$/;

/** Read `host:port`, `http(s)://...`, `ws(s)://...` or the link of a table, a tournament or a clan. */
export function parseAddress(text: string): Address {
  const given = unwrapped(text);
  let url: URL | undefined;
  try {
    url = new URL(given.includes("://") ? given.replace(/^ws/i, "http") : `http://${given}`);
  } catch {}
  if (url?.protocol !== "http:" && url?.protocol !== "https:") {
    throw new WyrmhallError(`expected host:port, or an http(s) or ws(s) address, got "${given}"`);
  }
  const [, prefix, table, page, id] = PATH.exec(url.pathname) ?? [];
  const tournament = page === "tournaments" && id;
  const http = url.origin + prefix;
  const invite = new URLSearchParams(url.hash.slice(1)).get("invite");
  const code = tournament && url.searchParams.get("code");
  return {
    http,
    socket: `${http.replace(/^http/, "ws")}/ws`,
    ...(table && { table: leadingId(table) }),
    ...(invite && { invite: leadingId(invite) }),
    ...(tournament && { tournament: leadingId(tournament) }),
    ...(code && { code }),
  };
}

/** Without direction marks, or the brackets and punctuation of the sentence around it. */
function unwrapped(pasted: string): string {
  const text = pasted.replace(/\p{Cf}/gu, "").trim();
  const isLink = /\/(t|tournaments|clans)\//.test(text);
  return isLink ? text.replace(/^(?:\[(?=http)|[^\w[])+|[^\w-]+$/g, "") : text;
}

/** Other apps add to the end of a link, even after its fragment, as in `?fbclid=x`. */
function leadingId(text: string): string {
  return /^[\w+-]*[A-Za-z0-9]/.exec(text)?.[0] ?? text;
}

/** A table's page. With the invite, it is the link to play at a private table. */
export function tableLink(base: string, table: string, invite?: string): string {
  const page = `${base.replace(/\/$/, "")}/t/${encodeURIComponent(table)}`;
  return invite ? `${page}#invite=${encodeURIComponent(invite)}` : page;
}

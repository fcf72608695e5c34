import { parseAddress } from "wyrmhall-client";

/** A table's link without what a sentence or another app has added to its end, such as ")." */
export function tidied(href: string): string {
  const url = new URL(href);
  const page = /^\/t(?:\/[\w-]*[A-Za-z0-9])+/.exec(url.pathname);
  if (!page) return href;
  const { invite } = parseAddress(href);
  url.pathname = page[0];
  if (invite) url.hash = `invite=${encodeURIComponent(invite)}`;
  return url.href;
}

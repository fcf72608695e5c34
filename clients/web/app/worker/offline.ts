/** The screen that stands in for a page while the hall is out of reach. */

import logo from "../src/ui/logo.svg?raw";
import screen from "./offline.html?raw";

const PROXY_FAILURES = [502, 503, 504];

export async function pageOrOffline(request: Request): Promise<Response> {
  const response = await fetch(request).catch(() => undefined);
  if (response && !PROXY_FAILURES.includes(response.status)) return response;
  const nonce = crypto.randomUUID();
  const inline = `'nonce-${nonce}'`;
  return new Response(screen.replaceAll("{nonce}", nonce).replace("{logo}", logo), {
    headers: {
      "Content-Type": "text/html; charset=utf-8",
      "Content-Security-Policy": `default-src 'self'; style-src ${inline}; script-src ${inline}; frame-ancestors 'none'`,
      "Cache-Control": "no-store",
    },
  });
}

/** The screen that stands in for a page while the hall is out of reach. */

import ownLogo from "../src/ui/logo.svg?raw";
import { hall } from "./hall";
import screen from "./offline.html?raw";

const PROXY_FAILURES = [502, 503, 504];

function draw(nonce: string): string {
  const { name, logo } = hall();
  const parts: Record<string, string> = {
    nonce,
    name: name.replaceAll("&", "&amp;").replaceAll("<", "&lt;"),
    logo: logo ? `<img src="${logo}" alt="">` : ownLogo,
  };
  return screen.replace(/\{(nonce|name|logo)\}/g, (_, part) => parts[part] ?? "");
}

export async function pageOrOffline(request: Request): Promise<Response> {
  const response = await fetch(request).catch(() => undefined);
  if (response && !PROXY_FAILURES.includes(response.status)) return response;
  const nonce = crypto.randomUUID();
  const inline = `'nonce-${nonce}'`;
  return new Response(draw(nonce), {
    headers: {
      "Content-Type": "text/html; charset=utf-8",
      "Content-Security-Policy": `default-src 'self'; img-src data:; style-src ${inline}; script-src ${inline}; frame-ancestors 'none'`,
      "Cache-Control": "no-store",
    },
  });
}

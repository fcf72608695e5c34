/** Signs in as the user whom the parent vouches for. Nothing of the session outlives the page. */

import { signal } from "@preact/signals";
import { connectWithJwt, lockedOut, me } from "../../session/client";
import { hear, tell } from "./parent";

/** The parent's script may start to listen after this page has first asked. */
const ASK_AGAIN_MS = 3000;

/** A `spectator` has no session, and reads the public streams. */
export const viewer = signal<"unknown" | "spectator" | "user">("unknown");

let answer: ((jwt: string | null) => void) | undefined;
let pending: Promise<string | null> | undefined;

/** It resolves to null if nobody is signed in at the parent's site. */
function askForJwt(): Promise<string | null> {
  if (pending) return pending;
  const ask = () => tell({ type: "jwt_wanted" });
  const asking = setInterval(ask, ASK_AGAIN_MS);
  ask();
  pending = new Promise<string | null>((resolve) => {
    answer = resolve;
  }).finally(() => {
    clearInterval(asking);
    pending = undefined;
  });
  return pending;
}

/** The user has logged out at the site. Start afresh, so that their hand is no longer shown. */
function reload(): Promise<never> {
  location.reload();
  return new Promise(() => {});
}

function announceUser(): void {
  me.subscribe((user) => {
    if (!user || viewer.peek() === "user") return;
    viewer.value = "user";
    tell({ type: "signed_in", user: user.id, name: user.name });
  });
}

export async function signIn(): Promise<void> {
  hear("jwt", ({ jwt }) => {
    if (jwt === null || (typeof jwt === "string" && jwt.trim())) answer?.(jwt?.trim() ?? null);
    else tell({ type: "error", message: "`jwt` must be a JWT, or null" });
  });
  const wanted = parent !== window && new URLSearchParams(location.search).has("sign_in");
  const first = wanted ? await askForJwt() : null;
  if (first === null) {
    viewer.value = "spectator";
    return;
  }
  const unused = [first];
  announceUser();
  lockedOut.subscribe(
    (why) => why instanceof Error && tell({ type: "error", message: why.message }),
  );
  await connectWithJwt(async () => unused.pop() ?? (await askForJwt()) ?? reload());
}

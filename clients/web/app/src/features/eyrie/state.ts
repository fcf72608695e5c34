/** The user's Eyrie. Nothing is asked of the server until something shows it. */

import { signal } from "@preact/signals";
import { type Client, type Eyrie, EyrieApi, OwnEyrie } from "wyrmhall-client";
import { api, client } from "../../session/client";
import { writeStored } from "../../session/storage";
import { describeError } from "../../ui/errors";
import type { Loaded } from "../../ui/useLoaded";

export const eyrieApi = new EyrieApi(api);

const copy = signal<Loaded<Eyrie>>({});
let followed: { client: Client; own: OwnEyrie } | undefined;

/** The Eyrie's requests. What a deed changes is in `useEyrie` by the time that it resolves. */
export function ownEyrie(): OwnEyrie {
  if (followed?.client !== client) {
    const own = new OwnEyrie(client);
    own.on("change", (value) => {
      copy.value = { value };
      // The home page then knows that there is a dragon to show, without asking.
      writeStored("eyrie", value.dragons.length > 0);
    });
    own.on("error", (error) => (copy.value = { ...copy.value, error: describeError(error) }));
    // A device that has slept has missed the timer of the next care point.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) own.refresh().catch(() => {});
    });
    followed = { client, own };
  }
  return followed.own;
}

export function useEyrie(): Loaded<Eyrie> {
  ownEyrie();
  return copy.value;
}

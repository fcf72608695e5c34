import { useEffect, useState } from "preact/hooks";
import { overlayStream, refused } from "wyrmhall-client";
import { advanced, type Broadcast, OFF_AIR } from "./broadcast";

const RETRY_MS = 2000;
/** A stream that the server ends has most likely lost its key, which the next try shows. */
const ENDED_MS = 100;

/** What a key's overlay shows. The picture stays up while the stream reconnects. */
export function useBroadcast(key: string | undefined): Broadcast & { revoked?: true } {
  const [shown, setShown] = useState<Broadcast & { revoked?: true }>(OFF_AIR);
  useEffect(() => {
    if (!key) return;
    const stop = new AbortController();
    let broadcast = OFF_AIR;
    async function follow(key: string) {
      while (!stop.signal.aborted) {
        let wait = RETRY_MS;
        try {
          for await (const message of overlayStream(location.origin, key, stop.signal)) {
            broadcast = advanced(broadcast, message);
            setShown(broadcast);
            wait = ENDED_MS;
          }
        } catch (error) {
          if (refused(error, "unauthorized")) return setShown({ ...OFF_AIR, revoked: true });
        }
        await new Promise((resolve) => setTimeout(resolve, wait));
      }
    }
    follow(key);
    return () => stop.abort();
  }, [key]);
  return shown;
}

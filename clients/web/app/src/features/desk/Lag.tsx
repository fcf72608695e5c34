import type { Hold, Public } from "wyrmhall-client";
import { clockFace, duration } from "../../ui/words";
import { useNow } from "./useNow";

/** How far the picture is behind what the players see. */
export function Lag({ table, hold, skew }: { table?: Public; hold?: Hold; skew: number }) {
  const now = useNow() + skew;
  if (!table) return <p class="badge">No game is on air</p>;
  if (hold) return <p class="badge gold">Held, {clockFace(now - hold.at)} behind</p>;
  if (table.result) return <p class="badge">The game is over</p>;
  return (
    <p class="badge good">
      Live, {table.delay_ms ? `${duration(table.delay_ms)} behind` : "no delay"}
    </p>
  );
}

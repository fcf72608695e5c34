import { useLayoutEffect, useState } from "preact/hooks";
import type { RematchOffered, Table } from "wyrmhall-client";
import { me } from "../../session/client";

/** Another player's offer of a rematch at this table, if there is one. */
export function useRematchOffer(table: Table): RematchOffered | null {
  const [offer, setOffer] = useState(table.rematchOffer);
  // A plain effect would miss an offer that arrives before the next paint.
  useLayoutEffect(() => table.on("rematch", setOffer), [table]);
  return offer?.user.id === me.value?.id ? null : offer;
}

import { useEffect, useState } from "preact/hooks";
import type { Public, RatedSeat } from "wyrmhall-client";
import { api } from "../../session/client";

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 15_000;
const ATTEMPTS = 250;

/** What a rated match did to each seat's rating. Empty until the hall has rated it. */
export function useRatedSeats(id: string, table: Public): RatedSeat[] {
  const [seats, setSeats] = useState<RatedSeat[]>([]);
  const due = table.rated && table.status === "finished";
  useEffect(() => {
    if (!due) return;
    let wanted = true;
    async function load(attempt: number) {
      const found = await api.matchRatings(id).catch(() => []);
      if (!wanted) return;
      if (found.length) return setSeats(found);
      const wait = Math.min(FIRST_RETRY_MS * 2 ** attempt, LONGEST_RETRY_MS);
      if (attempt < ATTEMPTS) setTimeout(() => wanted && load(attempt + 1), wait);
    }
    load(0);
    return () => {
      wanted = false;
    };
  }, [id, due]);
  return seats;
}

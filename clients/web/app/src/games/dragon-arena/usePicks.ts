/** The secret pick. It stays in this browser, where it can be changed, until it is sent. */

import { useEffect, useRef, useState } from "preact/hooks";
import { noteTable, type SeatInfo, tableNote } from "../../table/kit";
import type { Props } from "./model";

/** A draft goes this long before the clock would pick in its place. */
const LAST_CALL_MS = 3000;
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

function deadlineOf({ time, holidayMs }: SeatInfo): number | undefined {
  return time?.since && !holidayMs ? time.since + time.turnMs + time.bankMs : undefined;
}

export function usePicks(view: Props, seat: number) {
  const own = view.seats.find(({ you }) => you);
  const [draft, setDraft] = useState(() => (own && tableNote(view.table).draft) ?? []);
  const sent = view.hands[seat]?.picks ?? [];
  const { team_size } = view.board;
  const picks = [...new Set([...sent, ...draft])].slice(0, team_size);

  function toggle(dragon: number) {
    const others = picks.filter((each) => each !== dragon);
    // With a full team, a new choice takes the last place.
    const next = others.length < picks.length ? others : [...picks.slice(0, team_size - 1), dragon];
    setDraft(next);
    noteTable(view.table, { draft: next });
  }
  const send = () =>
    view.playRun(({ moves, private: hand }) =>
      moves.find(
        (move) => move.action === "pick" && move.dragon === picks[hand?.picks.length ?? 0],
      ),
    );

  const latest = useRef(send);
  latest.current = send;
  const deadline = own && picks.length > sent.length ? deadlineOf(own) : undefined;
  useEffect(() => {
    if (!deadline) return;
    const wait = Math.min(deadline - LAST_CALL_MS - Date.now(), LONGEST_TIMEOUT_MS);
    const timer = setTimeout(() => latest.current(), wait);
    return () => clearTimeout(timer);
  }, [deadline]);

  return { picks, toggle, send };
}

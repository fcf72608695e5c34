import { useEffect, useState } from "preact/hooks";
import type { OwnListing } from "wyrmhall-client";
import { gameName } from "../../catalog/games";
import { playersOf } from "../../catalog/TableRow";
import { awaiting, ownTurn } from "../../catalog/turns";
import { client, me } from "../../session/client";
import { inboxItems } from "../../session/inbox";
import type { View } from "../../table/contract";
import { DismissButton } from "../../ui/DismissButton";
import { plural, timeLeftWords } from "../../ui/words";
import type { WatchedTable } from "./WatchedTable";

/** In a slow game, once the user has moved and is no longer asked: their most urgent other game. */
export function NextGamePanel({ watched, view }: { watched: WatchedTable; view: View }) {
  const [others, setOthers] = useState<OwnListing[]>([]);
  const [dismissedAt, dismissAt] = useState(0);
  const { sent, busy } = watched.mover;
  const done = sent > dismissedAt && !view.moves.length && !busy.value;
  useEffect(() => {
    if (!done) return;
    let wanted = true;
    const show = (tables: OwnListing[]) =>
      wanted && setOthers(awaiting(tables, me.peek()).filter(({ id }) => id !== view.table));
    client.myTables().then(show, () => {});
    return () => {
      wanted = false;
    };
  }, [done, inboxItems.value]);
  const [next] = others;
  if (!done || !next) return null;
  const turn = ownTurn(next, me.value);
  const rivals = playersOf(next, (seat) => seat !== turn?.seat);
  return (
    <section class="panel aside" aria-label="Your next game">
      <h2>{plural(others.length, "game awaits", "games await")} you</h2>
      <p>
        {gameName(next.game)}
        {rivals && ` with ${rivals}`}
        {turn?.until && `: ${timeLeftWords(turn.until - client.now())} left`}
      </p>
      <div class="aside-actions">
        <a class="button small primary" href={`/t/${next.id}`}>
          Next game
        </a>
        <DismissButton onClick={() => dismissAt(sent)} />
      </div>
    </section>
  );
}

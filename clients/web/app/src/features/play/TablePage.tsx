import { useEffect, useState } from "preact/hooks";
import { HeldStart } from "../../catalog/HeldStart";
import { client } from "../../session/client";
import { describeEnding } from "../../table/narration";
import { useGameTable } from "../../table/useGameTable";
import { ErrorPage } from "../../ui/ErrorPage";
import { describeError } from "../../ui/errors";
import { Pending } from "../../ui/Pending";
import { useChallengeEnding } from "../challenges";
import { LiveFrame } from "./LiveFrame";
import { WaitingRoom } from "./WaitingRoom";
import { WatchedTable } from "./WatchedTable";

/** A waiting, running or finished table, for a player or a spectator. */
export default function TablePage({ id, spectator }: { id: string; spectator?: boolean }) {
  const [watched, setMatch] = useState<WatchedTable>();
  const [error, setError] = useState<string>();
  useEffect(() => {
    const opening = WatchedTable.open(id, { spectator });
    opening.then(setMatch, (thrown) => setError(describeError(thrown)));
    return () => {
      // A table that will not open would otherwise be asked for on every other page too.
      if (client.trouble) client.request("unwatch", { table: id }).catch(() => {});
      opening.then((opened) => opened.close()).catch(() => {});
    };
  }, [id]);
  const table = watched?.state.value.public;
  const game = useGameTable(table?.game);
  const ending = useChallengeEnding(id);

  if (error) return <ErrorPage title="This table cannot be opened" text={error} />;
  if (game.error) return <ErrorPage title="The game did not load" text={game.error} reload />;
  if (!watched || !table) return <Pending />;
  if (table.shown_at) return <HeldStart table={table} shownAt={table.shown_at} />;
  if (table.status === "waiting") return <WaitingRoom watched={watched} />;
  if (!table.board) {
    return (
      <ErrorPage
        title="This game never began"
        text={ending ?? describeEnding(table.result?.reason ?? "")}
      />
    );
  }
  return game.value ? <LiveFrame watched={watched} game={game.value} /> : <Pending />;
}

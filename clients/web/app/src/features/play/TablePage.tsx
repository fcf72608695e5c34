import { useEffect, useState } from "preact/hooks";
import type { TableState } from "wyrmhall-client";
import { isSlow } from "../../catalog/clocks";
import { HeldStart } from "../../catalog/HeldStart";
import { client } from "../../session/client";
import { describeEnding } from "../../table/narration";
import { useGameTable } from "../../table/useGameTable";
import { ErrorPage } from "../../ui/ErrorPage";
import { describeError } from "../../ui/errors";
import { Pending } from "../../ui/Pending";
import { useTitle } from "../../ui/useTitle";
import { useChallengeEnding } from "../challenges";
import { NeverBegan } from "../tournaments";
import { LiveFrame } from "./LiveFrame";
import { useDeserted } from "./useDeserted";
import { WaitingRoom } from "./WaitingRoom";
import { WatchedTable } from "./WatchedTable";

/** Nobody sees it but in the tab's title, which goes on counting what awaits the user. */
function Deserted() {
  useTitle(undefined);
  return <Pending />;
}

interface Props {
  id: string;
  spectator?: boolean;
  /** Called with each state of the table. */
  onState?(state: TableState): void;
}

/** A waiting, running or finished table, for a player or a spectator. */
export default function TablePage({ id, spectator, onState }: Props) {
  const [watched, setMatch] = useState<WatchedTable>();
  const [error, setError] = useState<string>();
  const table = watched?.state.value.public;
  // A tab that is left open would count as being there, and its player would hear of no turn.
  const seated = typeof watched?.state.value.seat === "number";
  const deserted = useDeserted(seated && table?.status === "playing" && isSlow(table.clocks));
  useEffect(() => {
    if (deserted) return setMatch(undefined);
    const opening = WatchedTable.open(id, { spectator });
    opening.then(setMatch, (thrown) => setError(describeError(thrown)));
    return () => {
      // A table that will not open would otherwise be asked for on every other page too.
      if (client.trouble) client.request("unwatch", { table: id }).catch(() => {});
      opening.then((opened) => opened.close()).catch(() => {});
    };
  }, [id, deserted]);
  useEffect(() => onState && watched?.state.subscribe(onState), [watched]);
  const game = useGameTable(table?.game);
  const ending = useChallengeEnding(id);

  if (deserted) return <Deserted />;
  if (error) return <ErrorPage title="This table cannot be opened" text={error} />;
  if (game.error) return <ErrorPage title="The game did not load" text={game.error} reload />;
  if (!watched || !table) return <Pending />;
  if (table.shown_at) return <HeldStart id={id} table={table} shownAt={table.shown_at} />;
  if (table.status === "waiting") return <WaitingRoom watched={watched} />;
  if (!table.board) {
    const why = ending ?? describeEnding(table.result?.reason ?? "");
    if (table.tournament) return <NeverBegan state={watched.state.value} ending={why} />;
    return <ErrorPage title="This game never began" text={why} />;
  }
  return game.value ? <LiveFrame watched={watched} game={game.value} /> : <Pending />;
}

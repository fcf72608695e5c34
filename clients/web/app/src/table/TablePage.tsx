import { useEffect, useState } from "preact/hooks";
import { explain } from "../ui/hooks";
import { DeadEnd, Pending } from "../ui/Pending";
import { Live } from "./Live";
import { Match } from "./match";
import { ending } from "./narration";
import { useGameTable } from "./tables";
import { WaitingRoom } from "./WaitingRoom";

/** A table at any point of its life, for a player or a spectator. */
export function TablePage({ id }: { id: string }) {
  const [match, setMatch] = useState<Match>();
  const [error, setError] = useState<string>();
  useEffect(() => {
    const opening = Match.open(id);
    opening.then(setMatch, (thrown) => setError(explain(thrown)));
    return () => void opening.then((opened) => opened.close()).catch(() => {});
  }, [id]);
  const table = match?.state.value.public;
  const game = useGameTable(table?.game);

  if (error) return <DeadEnd title="This table cannot be opened" text={error} />;
  if (game.error) return <DeadEnd title="The game did not load" text={game.error} reload />;
  if (!match || !table) return <Pending />;
  if (table.status === "waiting") return <WaitingRoom match={match} />;
  if (!table.board) {
    return <DeadEnd title="This game never began" text={ending(table.result?.reason ?? "")} />;
  }
  return game.value ? <Live match={match} game={game.value} /> : <Pending />;
}

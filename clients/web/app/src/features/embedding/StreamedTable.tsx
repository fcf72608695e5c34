import { useEffect, useState } from "preact/hooks";
import { refused } from "wyrmhall-client";
import { gameName } from "../../catalog/games";
import { describeEnding } from "../../table/narration";
import { useGameTable } from "../../table/useGameTable";
import type { Moment } from "../../table/view";
import { coverOf } from "../../ui/covers";
import { ErrorPage } from "../../ui/ErrorPage";
import { describeError } from "../../ui/errors";
import { Pending } from "../../ui/Pending";
import { useTitle } from "../../ui/useTitle";
import { followStream, type StreamSource } from "../play";
import { tell } from "./parent";
import { reportTable } from "./reports";
import { SpectatorFrame } from "./SpectatorFrame";

function Interval({ game, title, text }: { game: string; title: string; text: string }) {
  useTitle(gameName(game));
  return (
    <div class="page narrow centered">
      <img class="arch" src={coverOf(game)} alt="" />
      <h1>{title}</h1>
      <p class="muted">{text}</p>
    </div>
  );
}

/** A table or a TV channel, from its public stream. It needs no session, and makes no guest. */
export default function StreamedTable(source: StreamSource) {
  const [moment, setMoment] = useState<Moment | null>();
  const [error, setError] = useState<string>();
  const table = moment?.state.public;
  const game = useGameTable(table?.game);
  useEffect(() => {
    followStream(source, (now) => {
      setMoment(now ?? null);
      reportTable(now?.state);
    }).catch((thrown) => {
      const closed = refused(thrown, "unauthorized");
      setError(closed ? "Only this hall’s members can watch." : describeError(thrown));
      tell({ type: "error", message: thrown.message });
    });
  }, []);

  if (error) return <ErrorPage title="This cannot be shown" text={error} />;
  if (game.error) return <ErrorPage title="The game did not load" text={game.error} reload />;
  if (moment === null && "game" in source) {
    const text = `The best public game of ${gameName(source.game)} appears here when one starts.`;
    return <Interval game={source.game} title="Nothing on right now" text={text} />;
  }
  if (!moment || !table) return <Pending />;
  if (!table.board) {
    const seated = Object.values(table.seats).map(({ name }) => `\u2068${name}\u2069`);
    const [title, text] = table.result
      ? ["This game never began", describeEnding(table.result.reason)]
      : ["The game will begin soon", `At the table: ${seated.join(", ") || "nobody yet"}.`];
    return <Interval game={table.game} title={title} text={text} />;
  }
  if (!game.value) return <Pending />;
  return <SpectatorFrame key={moment.state.table} moment={moment} game={game.value} />;
}

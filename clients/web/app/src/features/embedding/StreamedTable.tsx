import { useEffect, useRef, useState } from "preact/hooks";
import { gameName } from "../../catalog/games";
import { status } from "../../session/client";
import { describeEnding } from "../../table/narration";
import { useGameTable } from "../../table/useGameTable";
import type { Moment } from "../../table/view";
import { coverOf } from "../../ui/covers";
import { ErrorPage } from "../../ui/ErrorPage";
import { Pending } from "../../ui/Pending";
import { useTitle } from "../../ui/useTitle";
import { followStream, type StreamSource } from "../play";
import { CannotShow } from "./CannotShow";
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
  const [refusal, setRefusal] = useState<Error>();
  const table = moment?.state.public;
  const game = useGameTable(table?.game);
  const following = useRef(false);
  // A closed hall refuses a session that has run out, so try again once there is a new one.
  useEffect(() => {
    if (following.current) return;
    following.current = true;
    followStream(source, (now) => {
      setRefusal(undefined);
      setMoment(now ?? null);
      reportTable(now?.state);
    }).catch((thrown) => {
      following.current = false;
      setRefusal(thrown);
    });
  }, [status.value === "online"]);

  if (refusal) return <CannotShow refusal={refusal} />;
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

/** The frame around a running or finished game. */

import { useState } from "preact/hooks";
import { gameName, me, status } from "../session";
import { sound } from "../stored";
import { Dialog } from "../ui/Dialog";
import { Form } from "../ui/forms";
import { Icon } from "../ui/Icon";
import { attempt } from "../ui/toasts";
import { classes } from "../ui/words";
import { Coach, chime, Missed, PassAhead, useHint, useTurnAlert } from "./assists";
import { Chat } from "./Chat";
import type { GameTable, SeatInfo, View } from "./contract";
import { Invite } from "./Invite";
import type { Match } from "./match";
import { type Line, linesOf } from "./narration";
import { Felt, Headline, Log, Players, ReferenceTool, Title, Tool } from "./parts";
import { Afterwards, ResultPanel } from "./Result";
import { Clock } from "./SeatTag";
import { viewOf } from "./view";

interface Props {
  match: Match;
  game: GameTable;
  view: View;
}

/** The viewer's seat, while they still have a say in the game. */
function activeSeat(view: View): SeatInfo | undefined {
  return view.seats.find((seat) => seat.you && !seat.resigned && !view.finished);
}

function StatusBar(props: Props & { lines: Line[]; hint?: object; askHint(): void }) {
  const { match, game, view, lines, hint } = props;
  const { public: table, prompt } = match.state.value;
  const own = activeSeat(view);
  const act = (label: string, run: () => Promise<unknown>) => (
    <button type="button" class="button small primary" onClick={() => attempt(run())}>
      {label}
    </button>
  );
  let detail = <p class="latest">{lines.at(-1)?.text}</p>;
  if (own && table.paused) {
    detail = (
      <p class="offer">The clocks are stopped. {act("Resume", () => match.table.pause(false))}</p>
    );
  } else if (own?.bot) {
    detail = (
      <p class="offer">A bot has your seat. {act("Take over", () => match.table.reclaim())}</p>
    );
  } else if (hint) {
    detail = (
      <p class="offer" role="status">
        <span>
          <b>Hint:</b> {game.describeMove(hint, view)}.
        </span>
        {act("Play it", () => match.play(hint))}
      </p>
    );
  }
  return (
    <div class={classes("status-bar", prompt && "yours")}>
      <Headline game={game} view={view} table={table} />
      {own?.time && <Clock time={own.time} />}
      {detail}
      {own && game.pass && <PassAhead match={match} pass={game.pass} view={view} />}
      <div class="tools">
        {own && !table.rated && (
          <Tool icon="hint" label="Hint" disabled={!prompt} onClick={props.askHint} />
        )}
        {own && <Tool icon="undo" label="Undo" disabled={!prompt?.undo} onClick={match.undo} />}
        <ReferenceTool game={game} view={view} table={table} />
      </div>
    </div>
  );
}

function Seating({ match, view }: Omit<Props, "game">) {
  const [dialog, setDialog] = useState<"share" | "resign" | null>(null);
  const table = match.state.value.public;
  const own = activeSeat(view);
  const close = () => setDialog(null);
  const mayHandOver = table.creator === me.value?.id && !table.rated;
  const watching = match.presence.value?.watching;
  const handOver = (seat: SeatInfo) =>
    mayHandOver &&
    seat.connected === false &&
    !seat.you &&
    !seat.bot && (
      <button
        type="button"
        class="button small whole"
        aria-label={`Let a bot play for ${seat.name}`}
        onClick={() => attempt(match.table.handOver(seat.index))}
      >
        Let a bot play
      </button>
    );
  const toggleSound = () => {
    sound.value = !sound.value;
    if (sound.value) chime();
  };
  return (
    <div class="panel seating stack">
      <Title table={table} />
      {!table.result && <Players view={view} table={table} extra={handOver} />}
      <div class="row table-tools">
        {own && !table.rated && (
          <Tool
            icon="pause"
            label="Pause"
            disabled={table.paused}
            onClick={() => attempt(match.table.pause())}
          />
        )}
        {own && <Tool icon="flag" label="Resign" onClick={() => setDialog("resign")} />}
        {own && (
          <Tool
            icon={sound.value ? "sound" : "mute"}
            label={sound.value ? "Sound on" : "Sound off"}
            onClick={toggleSound}
          />
        )}
        <Tool icon="link" label="Share" onClick={() => setDialog("share")} />
      </div>
      {(view.seat === null || !!watching) && (
        <p class="help">
          <Icon name="eye" /> {view.seat === null && "You are a spectator. "}
          {!!watching && `${watching} watching.`}
        </p>
      )}
      {dialog === "share" && (
        <Dialog title="Share this table" onClose={close}>
          <Invite match={match} />
        </Dialog>
      )}
      {dialog === "resign" && (
        <Dialog title="Resign this game?" onClose={close}>
          <Form submit="Yes, resign" tone="danger" action={() => match.table.resign().then(close)}>
            <p>
              {table.size > 2
                ? "You will rank last, and a bot plays on in your seat."
                : "You will lose the game."}
            </p>
          </Form>
        </Dialog>
      )}
    </div>
  );
}

export function Live({ match, game }: Omit<Props, "view">) {
  const table = match.state.value.public;
  const view = viewOf(match.moment);
  const lines = linesOf(match.log.value, game, view);
  const [hint, askHint] = useHint(match, view);
  const busy = match.busy.value;
  useTurnAlert(gameName(table.game), view.moves.length > 0);
  return (
    <div
      class={classes("frame", status.value !== "online" && "offline")}
      data-seq={view.seq}
      data-decision={view.decision}
      data-busy={busy || undefined}
    >
      <div class="stage">
        <StatusBar {...{ match, game, view, lines, hint, askHint }} />
        <Felt game={game} view={view} play={match.play} busy={busy} hint={hint} />
      </div>
      <div class="side">
        {table.result && (
          <ResultPanel game={game} view={view} result={table.result}>
            <Afterwards match={match} />
          </ResultPanel>
        )}
        <div class="asides" aria-live="polite">
          <Missed
            lines={linesOf(match.missed.value, game, view)}
            onClose={() => (match.missed.value = [])}
          />
          <Coach id={table.game} game={game} view={view} />
        </div>
        <Seating match={match} view={view} />
        <Log lines={lines} />
        <Chat match={match} />
      </div>
    </div>
  );
}

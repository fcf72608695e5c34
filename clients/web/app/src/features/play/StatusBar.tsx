import type { ComponentChildren } from "preact";
import { BarClocks } from "../../table/BarClocks";
import type { GameTable, View } from "../../table/contract";
import { Headline } from "../../table/Headline";
import type { Sheets } from "../../table/sheets";
import { classes } from "../../ui/classes";
import { PassAhead } from "../standing";
import { activeSeat } from "./seating";
import { useWaiting } from "./useWaiting";
import type { WatchedTable } from "./WatchedTable";

interface Props {
  watched: WatchedTable;
  game: GameTable;
  view: View;
  sheets: Sheets;
  /** The log's last line. */
  latest?: string;
  hint?: object;
}

/** What takes the place of the log's last line, with the button that answers it. */
interface Offer {
  text: ComponentChildren;
  action?: { label: string; run(): void };
}

function offerOf({ watched, game, view, hint }: Props): Offer | undefined {
  const own = activeSeat(view);
  const request = (label: string, send: () => Promise<unknown>) => ({
    label,
    run: () => watched.requests.send(label, send),
  });
  const { paused, paused_until } = watched.state.value.public;
  if (own && paused_until) {
    const time = new Date(paused_until).toLocaleTimeString(undefined, { timeStyle: "short" });
    return { text: `Play goes on by ${time} at the latest.` };
  }
  if (own && paused) {
    return {
      text: own.time ? "The clocks are stopped." : "Nobody can move.",
      action: request("Resume", () => watched.table.pause(false)),
    };
  }
  if (own?.bot) {
    const action = request("Take over", () => watched.table.reclaim());
    return { text: "A bot has your seat.", action };
  }
  if (!hint) return undefined;
  return {
    text: `Hint: ${game.describeMove(hint, view)}.`,
    action: { label: "Play it", run: () => watched.mover.play(hint) },
  };
}

export function StatusBar(props: Props) {
  const { watched, game, view, sheets, latest } = props;
  const { public: table, prompt } = watched.state.value;
  const waiting = useWaiting(watched, game);
  const offer: Offer | undefined = waiting ? { text: waiting } : offerOf(props);
  const action = offer?.action;
  return (
    <div class={classes("status-bar live", prompt && "yours", offer && "offering")}>
      <Headline game={game} view={view} table={table} />
      <p class={classes("offer", waiting && "waiting")} role="status">
        {offer?.text}
      </p>
      {!offer && <p class="latest">{latest}</p>}
      {action && (
        <button type="button" class="button small primary status-action" onClick={action.run}>
          {action.label}
        </button>
      )}
      {!action && prompt && sheets.open && (
        <button
          type="button"
          class="button small primary status-action phone-only"
          onClick={() => sheets.show(null)}
        >
          Back to the game
        </button>
      )}
      {activeSeat(view) && (
        <PassAhead table={watched.table} play={watched.mover.play} game={game} view={view} />
      )}
      <BarClocks view={view} />
    </div>
  );
}

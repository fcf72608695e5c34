import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { DealCheck, Public, Result } from "wyrmhall-client";
import { go } from "../router";
import { me } from "../session";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { attempt } from "../ui/toasts";
import { classes, duration } from "../ui/words";
import type { GameTable, View } from "./contract";
import type { Match } from "./match";
import { ending, outcome } from "./narration";
import { SeatTag } from "./SeatTag";

interface Props {
  game: GameTable;
  view: View;
  result: Result;
  children?: ComponentChildren;
}

export function ResultPanel({ game, view, result, children }: Props) {
  const rank = (seat: number) => result.ranks[seat] ?? 0;
  const seats = [...view.seats].sort((a, b) => rank(a.index) - rank(b.index));
  return (
    <section class="panel result stack" aria-label="Result">
      <div>
        <h2>{outcome(result, view)}</h2>
        <p class="muted small">{ending(result.reason, game, view)}</p>
      </div>
      {result.winners.length > 0 && (
        <table class="grid-table">
          <thead>
            <tr>
              <th>Place</th>
              <th>Player</th>
              <th class="number">{game.scoreLabel ?? "Score"}</th>
            </tr>
          </thead>
          <tbody>
            {seats.map((seat) => (
              <tr key={seat.index}>
                <td>{rank(seat.index)}</td>
                <th scope="row">
                  <SeatTag seat={{ ...seat, time: undefined }} />
                </th>
                <td class="number">{result.scores[seat.index]}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {children}
    </section>
  );
}

const VERDICTS = {
  fair: ["good", "shield", "The deal checks out"],
  unfair: ["bad", "warning", "The deal fails its check"],
  unverified: ["gold", "warning", "The deal is only partly confirmed"],
} as const;

const PARTS = {
  secret:
    "The revealed secret has the hash that the table showed from the first time that you saw it",
  digest: "The replay holds the moves whose digest was published at the end",
  entropy: "This browser’s own random text went into the shuffle",
};

function Deal({ deal, table, id }: { deal: DealCheck | null; table: Public; id: string }) {
  const [open, setOpen] = useState(false);
  if (!deal) {
    const held =
      table.delay_ms &&
      `The replay and the check of the deal follow a delay of ${duration(table.delay_ms)}.`;
    return <p class="help">{held || "Checking the deal…"}</p>;
  }
  const [tone, icon, verdict] = VERDICTS[deal.verdict];
  return (
    <>
      <button type="button" class={classes("note verdict", tone)} onClick={() => setOpen(true)}>
        <Icon name={icon} /> {verdict}
      </button>
      {open && (
        <Dialog title={verdict} onClose={() => setOpen(false)}>
          <div class="stack">
            {Object.entries(PARTS).map(([part, claim]) => {
              const held = deal[part as keyof typeof PARTS];
              return (
                <p key={part}>
                  <span class={classes("badge", held && "good", held === false && "bad")}>
                    {held ? "Yes" : held === null ? "Not known here" : "No"}
                  </span>{" "}
                  {claim}.
                </p>
              );
            })}
            <dl class="hashes">
              <dt>Hash</dt>
              <dd>{table.seed_hash}</dd>
              <dt>Secret</dt>
              <dd>{table.result?.secret}</dd>
              <dt>Digest</dt>
              <dd>{table.result?.digest}</dd>
            </dl>
            <p class="small">
              To replay every move under the rules as well, <DownloadLink id={id} /> and run{" "}
              <code>wyrmhall verify</code> on it.
            </p>
          </div>
        </Dialog>
      )}
    </>
  );
}

export function DownloadLink({ id }: { id: string }) {
  return (
    <a href={`/api/tables/${id}/replay`} download={`wyrmhall-${id}.json`}>
      download the replay file
    </a>
  );
}

/** What can be done once a live match has ended. */
export function Afterwards({ match }: { match: Match }) {
  const { public: table, seat, table: id } = match.state.value;
  const offer = match.offer.value?.user.id === me.value?.id ? null : match.offer.value;
  const finished = table.status === "finished";
  const actions = useRef<HTMLDivElement>(null);
  useEffect(() => actions.current?.scrollIntoView({ block: "center" }), []);
  const rematch = async () => go(`/t/${(await match.table.rematch()).id}`);
  return (
    <>
      {offer && seat !== null && (
        <p class="note" role="status">
          <bdi>{offer.user.name}</bdi> wants a rematch.
        </p>
      )}
      <div class="row even" ref={actions}>
        {seat !== null && (
          <button type="button" class="button primary" onClick={() => attempt(rematch())}>
            {offer ? "Accept rematch" : "Rematch"}
          </button>
        )}
        {finished && (!table.delay_ms || match.deal.value) && (
          <a class="button" href={`/t/${id}/replay`}>
            Replay
          </a>
        )}
      </div>
      {finished && <Deal deal={match.deal.value} table={table} id={id} />}
    </>
  );
}

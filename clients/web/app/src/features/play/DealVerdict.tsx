import { useState } from "preact/hooks";
import type { DealCheck, Public } from "wyrmhall-client";
import { DownloadLink } from "../../table/DownloadLink";
import { classes } from "../../ui/classes";
import { Dialog } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { duration } from "../../ui/words";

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

export function DealVerdict({
  deal,
  table,
  id,
}: {
  deal: DealCheck | null;
  table: Public;
  id: string;
}) {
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
            {deal.nameErased && (
              <p class="note gold">
                The hall says that a player’s name has been erased from the replay since the game
                ended. That changes its digest.
              </p>
            )}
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

import { useState } from "preact/hooks";
import type { GameInfo } from "wyrmhall-client";
import { hallAddress, server } from "../../session/client";
import { EmbedCode } from "../../session/EmbedCode";
import { Copyable } from "../../ui/Copyable";
import { Dialog } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";

/** Gives the link with which streaming software shows a game's channel. */
export function OverlayButton({ game }: { game: GameInfo }) {
  const [open, setOpen] = useState(false);
  const base = hallAddress().replace(/\/$/, "");
  return (
    <>
      <button type="button" class="button small" aria-label="Overlay" onClick={() => setOpen(true)}>
        <Icon name="link" /> <span class="tv-wide">Overlay</span>
      </button>
      {open && (
        <Dialog title={`Stream ${game.name} TV`} onClose={() => setOpen(false)}>
          <div class="stack">
            <Copyable
              label="Overlay for streaming software"
              text={`${base}/tv/${game.id}/overlay`}
            />
            <p class="help">
              It follows this channel from match to match, with no controls and nobody’s hand.
              {server.value?.closed_api && " It asks for the hall’s pass code once."}
            </p>
            <EmbedCode page={`/tv/${game.id}`} title={`${game.name} TV`} />
          </div>
        </Dialog>
      )}
    </>
  );
}

import { tableLink } from "wyrmhall-client";
import { gameName } from "../../catalog/games";
import { hallAddress, server } from "../../session/client";
import { EmbedCode } from "../../session/EmbedCode";
import { Copyable } from "../../ui/Copyable";
import { QrCode } from "../../ui/QrCode";
import type { WatchedTable } from "./WatchedTable";

const LOOPBACK = /^https?:\/\/(localhost|127\.|\[::1\])/;

/** A table's links. The QR code holds the link to play if there is one, else the link to watch. */
export function InviteLinks({ watched, invite }: { watched: WatchedTable; invite?: string }) {
  const { public: table, table: id } = watched.state.value;
  const base = hallAddress();
  const watch = tableLink(base, id);
  const joinable = table.status === "waiting" && (!table.private || invite);
  const play = tableLink(base, id, invite);
  return (
    <div class="stack">
      {joinable && <Copyable label="Link to play" text={play} />}
      <QrCode text={joinable ? play : watch} />
      {(!joinable || invite) && <Copyable label="Link to watch" text={watch} />}
      <Copyable label="Overlay for streaming software" text={`${watch}/overlay`} />
      {server.value?.closed_api && (
        <p class="help">
          The overlay asks for the hall’s pass code once. Type it before you go live; in OBS, choose
          Interact.
        </p>
      )}
      <EmbedCode page={`/t/${id}`} title={gameName(table.game)} />
      {LOOPBACK.test(base) && (
        <p class="help">
          This address works on this computer only. For other devices, start the server with{" "}
          <code>--lan</code> or <code>--public-url</code>.
        </p>
      )}
    </div>
  );
}

import { useState } from "preact/hooks";
import { tableLink } from "wyrmhall-client";
import { hallAddress } from "../../session/client";
import { EmbedCode } from "../../session/EmbedCode";
import { DownloadLink } from "../../table/DownloadLink";
import { ToolButton } from "../../table/ToolButton";
import { Copyable } from "../../ui/Copyable";
import { Dialog } from "../../ui/Dialog";

/** `place` is the query that names the side and step being shown. */
export function ShareButton({ id, place }: { id: string; place: string }) {
  const [shared, share] = useState<string>();
  const link = `${tableLink(hallAddress(), id)}/replay`;
  return (
    <>
      <ToolButton icon="link" label="Share" onClick={() => share(place)} />
      {shared && (
        <Dialog title="Share this replay" onClose={() => share(undefined)}>
          <div class="stack">
            <Copyable label="From the start" text={link} />
            <Copyable label="From this move" text={link + shared} />
            <p class="help">
              Anyone with a link can see every hand. You can also <DownloadLink id={id} />.
            </p>
            <EmbedCode page={`/t/${id}/replay`} title="A replay" />
          </div>
        </Dialog>
      )}
    </>
  );
}

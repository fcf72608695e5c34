import { useState } from "preact/hooks";
import { type CasterDesk, type Desk, overlayLink } from "wyrmhall-client";
import { hallAddress } from "../../session/client";
import { Copyable } from "../../ui/Copyable";
import { Dialog } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { RequestButton } from "../../ui/RequestButton";

/** The address is behind a button, so that a desk which is itself on a stream does not show it. */
export function AddressButton({ desk, controls }: { desk: Desk; controls: CasterDesk }) {
  const [keyAtOpening, setKeyAtOpening] = useState<string>();
  return (
    <>
      <button type="button" class="button small" onClick={() => setKeyAtOpening(desk.key)}>
        <Icon name="link" /> Overlay address
      </button>
      {keyAtOpening && (
        <Dialog title="Your overlay" onClose={() => setKeyAtOpening(undefined)}>
          <div class="stack">
            <Copyable key={desk.key} label="Address" text={overlayLink(hallAddress(), desk.key)} />
            {desk.key !== keyAtOpening && (
              <p class="note good" role="status">
                The old address has stopped working. This is the new one.
              </p>
            )}
            <p>
              Add it to your streaming software once, as a browser source of 1920 × 1080 or 1280 ×
              720. It then follows this desk.
            </p>
            <p class="muted">
              Keep it to yourself: whoever has it sees what you show, open hands included. Revoking
              it stops every overlay that uses it, and gives you a new one.
            </p>
            <RequestButton class="danger" inDialog action={() => controls.revoke()}>
              Revoke this address
            </RequestButton>
          </div>
        </Dialog>
      )}
    </>
  );
}

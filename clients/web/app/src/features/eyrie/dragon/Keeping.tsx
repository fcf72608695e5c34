import { useState } from "preact/hooks";
import type { Dragon, Eyrie } from "wyrmhall-client";
import { go } from "../../../router/location";
import { Dialog } from "../../../ui/Dialog";
import { Form } from "../../../ui/forms";
import { Icon } from "../../../ui/Icon";
import { RequestButton } from "../../../ui/RequestButton";
import { showToast } from "../../../ui/toasts";
import { Portrait } from "../marks";
import { NameField } from "../NameField";
import { ownEyrie } from "../state";
import { nameOf } from "../words";

/** The rarer things to do with a dragon: favouring, renaming and releasing it. */
export function Keeping({ eyrie, dragon }: { eyrie: Eyrie; dragon: Dragon }) {
  const [asking, ask] = useState<"rename" | "release">();
  const close = () => ask(undefined);
  const away = dragon.id === eyrie.exploring;
  const rename = ({ name = "" }) => ownEyrie().rename(dragon.id, name).then(close);
  async function release() {
    await ownEyrie().release(dragon.id);
    go("/eyrie", { replace: true });
    showToast(`${nameOf(dragon)} circles the Eyrie once, and is gone.`);
  }
  return (
    <section class="panel stack" aria-label="Keeping">
      <div class="row even">
        <a class="button" href={away ? "/eyrie/map" : `/eyrie/map?dragon=${dragon.id}`}>
          {away ? "Go on exploring" : "Take exploring"}
        </a>
        {dragon.id !== eyrie.favourite && (
          <RequestButton action={() => ownEyrie().favour(dragon.id)}>Make favourite</RequestButton>
        )}
        <button type="button" class="button" onClick={() => ask("rename")}>
          Rename
        </button>
        {eyrie.dragons.length > 1 && !away && (
          <button type="button" class="button danger" onClick={() => ask("release")}>
            Release
          </button>
        )}
      </div>
      <p class="help">
        Hatched on {new Date(dragon.hatched_at).toLocaleDateString("en", { dateStyle: "long" })}.{" "}
        {dragon.id === eyrie.favourite && (
          <>
            <Icon name="crown" /> Your favourite, whom your profile shows.
          </>
        )}
      </p>
      {asking === "rename" && (
        <Dialog title={`Rename ${nameOf(dragon)}`} onClose={close}>
          <Form submit="Rename" action={rename}>
            <NameField egg={dragon.element} initial={dragon.name} />
          </Form>
        </Dialog>
      )}
      {asking === "release" && (
        <Dialog title={`Release ${nameOf(dragon)}?`} onClose={close}>
          <Form submit="Release for good" tone="danger" action={release}>
            <div class="row">
              <Portrait dragon={dragon} />
              <p class="grow">
                <bdi>{dragon.name}</bdi> will fly away and never come back. You keep your mastery,
                but not the care that you gave.
              </p>
            </div>
          </Form>
        </Dialog>
      )}
    </section>
  );
}

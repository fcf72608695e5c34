import { useState } from "preact/hooks";
import { client } from "../../session/client";
import { classes } from "../../ui/classes";
import { Dialog } from "../../ui/Dialog";
import { Form, Input, Select } from "../../ui/forms";
import { TYPED_NAME_LENGTH } from "../../ui/nameFields";
import { TextArea } from "../../ui/TextArea";
import { showToast } from "../../ui/toasts";
import { ACTIONS, type Action } from "./actions";
import { refresh } from "./useCurrent";

interface Props {
  action: Action;
  target: string;
  /** Whom or what it acts on, for the dialog's title. */
  subject: string;
  onDone?(): void;
}

function ActionDialog({ action, target, subject, onDone, onClose }: Props & { onClose(): void }) {
  const { label, effect, reason: use, danger, lengths, done } = ACTIONS[action];
  const [duration, setDuration] = useState(lengths?.[1]?.[0]);
  async function act({ reason, name }: Record<string, string | undefined>) {
    const fields = { reason, name: name?.trim() || undefined, duration_ms: duration };
    showToast(done(await client.request("mod_act", { action, target, ...fields })));
    onClose();
    refresh();
    onDone?.();
  }
  return (
    <Dialog title={`${label}: \u2068${subject}\u2069`} onClose={onClose}>
      <Form submit={label} tone={danger ? "danger" : "primary"} action={act}>
        <p>{effect}</p>
        {lengths && (
          <Select label="How long" value={duration} options={lengths} onChange={setDuration} />
        )}
        {(action === "rename" || action === "rename_clan") && (
          <Input
            label="New name"
            name="name"
            maxLength={TYPED_NAME_LENGTH}
            help="Leave it empty for a neutral one."
          />
        )}
        <TextArea
          label={use === "shown" ? "Reason, which they will see" : "Reason, for the log"}
          name="reason"
          maxLength={500}
          required={use !== "optional"}
        />
      </Form>
    </Dialog>
  );
}

/** A moderator's action. It asks for a reason before it does anything. */
export function ActionButton(props: Props) {
  const [open, setOpen] = useState(false);
  const { label, danger } = ACTIONS[props.action];
  return (
    <>
      <button
        type="button"
        class={classes("button", danger && "danger")}
        onClick={() => setOpen(true)}
      >
        {label}
      </button>
      {open && <ActionDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

import { useState } from "preact/hooks";
import { client } from "../../session/client";
import { Dialog } from "../../ui/Dialog";
import { Form, Select } from "../../ui/forms";
import { Icon } from "../../ui/Icon";
import { TextArea } from "./TextArea";
import { REASONS, type Reason } from "./words";

interface Props {
  user: { id: string; name: string };
  table?: string;
}

const OPTIONS = Object.entries(REASONS) as [Reason, string][];

function ReportDialog({ user, table, onClose }: Props & { onClose(): void }) {
  const [reason, setReason] = useState<Reason>("abuse");
  const [sent, setSent] = useState(false);
  async function send({ text }: Record<string, string | undefined>) {
    await client.report(user.id, reason, { table, text });
    setSent(true);
  }
  return (
    <Dialog title={`Report \u2068${user.name}\u2069`} onClose={onClose}>
      {sent ? (
        <div class="stack">
          <p class="note good" role="status">
            Thank you. Your report has gone to the moderators.
          </p>
          <button type="button" class="button" onClick={onClose} ref={(done) => done?.focus()}>
            Done
          </button>
        </div>
      ) : (
        <Form submit="Send the report" action={send}>
          <Select label="What is wrong?" value={reason} options={OPTIONS} onChange={setReason} />
          <TextArea
            label="What happened?"
            name="text"
            maxLength={1000}
            required={reason === "other"}
          />
          <p class="help">
            {table && "This table’s chat and match are attached for you. "}
            The player is not told who made the report.
          </p>
        </Form>
      )}
    </Dialog>
  );
}

export function ReportButton(props: Props) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="button" onClick={() => setOpen(true)}>
        <Icon name="flag" /> Report
      </button>
      {open && <ReportDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

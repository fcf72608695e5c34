import { useState } from "preact/hooks";
import { client } from "../../session/client";
import { Dialog } from "../../ui/Dialog";
import { Form, Select } from "../../ui/forms";
import { Icon } from "../../ui/Icon";
import { TextArea } from "../../ui/TextArea";
import { REASONS, type Reason } from "./words";

interface Props {
  user: { id: string; name: string };
  table?: string;
}

interface DialogProps {
  subject: string;
  /** The first is chosen to begin with. */
  reasons?: Reason[];
  /** A sentence about what the server adds. */
  attached?: string;
  report(reason: Reason, text?: string): Promise<unknown>;
  onClose(): void;
}

export function ReportDialog(props: DialogProps) {
  const { subject, reasons = Object.keys(REASONS) as Reason[], attached, report, onClose } = props;
  const options = reasons.map((each) => [each, REASONS[each]] as const);
  const [reason, setReason] = useState(reasons[0] ?? "other");
  const [sent, setSent] = useState(false);
  async function send({ text }: Record<string, string | undefined>) {
    await report(reason, text);
    setSent(true);
  }
  return (
    <Dialog title={`Report \u2068${subject}\u2069`} onClose={onClose}>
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
          <Select label="What is wrong?" value={reason} options={options} onChange={setReason} />
          <TextArea
            label="What happened?"
            name="text"
            maxLength={1000}
            required={reason === "other"}
          />
          <p class="help">{attached} Only the moderators see who made the report.</p>
        </Form>
      )}
    </Dialog>
  );
}

export function ReportButton({ user, table }: Props) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="button" onClick={() => setOpen(true)}>
        <Icon name="flag" /> Report
      </button>
      {open && (
        <ReportDialog
          subject={user.name}
          attached={table && "This table’s chat and match are attached for you."}
          report={(reason, text) => client.report(user.id, reason, { table, text })}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { classes } from "../../ui/classes";
import { Dialog } from "../../ui/Dialog";
import { Form } from "../../ui/forms";

interface Props {
  label: string;
  title: string;
  tone?: "primary" | "danger";
  action(fields: Record<string, string | undefined>): Promise<unknown>;
  /** What will happen, and any fields. */
  children: ComponentChildren;
}

/** A button that asks before it acts. */
export function Ask({ label, title, tone, action, children }: Props) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class={classes("button", tone)} onClick={() => setOpen(true)}>
        {label}
      </button>
      {open && (
        <Dialog title={title} onClose={() => setOpen(false)}>
          <Form
            submit={label}
            tone={tone}
            action={(fields) => action(fields).then(() => setOpen(false))}
          >
            {children}
          </Form>
        </Dialog>
      )}
    </>
  );
}

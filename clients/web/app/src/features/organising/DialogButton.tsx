import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { classes } from "../../ui/classes";
import { Dialog } from "../../ui/Dialog";

interface Props {
  label: ComponentChildren;
  title: string;
  class?: string;
  "aria-label"?: string;
  children(close: () => void): ComponentChildren;
}

export function DialogButton({ label, title, class: kind, children, ...aria }: Props) {
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <>
      <button {...aria} type="button" class={classes("button", kind)} onClick={() => setOpen(true)}>
        {label}
      </button>
      {open && (
        <Dialog title={title} onClose={close}>
          {children(close)}
        </Dialog>
      )}
    </>
  );
}

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { classes } from "./classes";
import { describeError } from "./errors";
import { showToast } from "./toasts";
import { offline } from "./waiting";

interface Props {
  action(): Promise<unknown>;
  class?: string;
  "aria-label"?: string;
  /** Show a refusal after the button. A toast would be hidden behind a dialog. */
  inDialog?: boolean;
  children: ComponentChildren;
}

/** A button that asks the hall for one thing at a time, and shows that it waits for the answer. */
export function RequestButton({ action, class: kind, inDialog, children, ...label }: Props) {
  const [{ busy, error }, setState] = useState<{ busy?: true; error?: string }>({});
  async function run() {
    if (busy) return;
    setState({ busy: true });
    const refusal = await action().then(() => undefined, describeError);
    if (refusal && !inDialog) showToast(refusal);
    setState(inDialog ? { error: refusal } : {});
  }
  return (
    <>
      <button
        {...label}
        type="button"
        class={classes("button", kind)}
        aria-busy={busy}
        onClick={run}
      >
        {busy && offline.value ? "Waiting…" : children}
      </button>
      {error && (
        <p class="note bad" role="alert">
          {error}
        </p>
      )}
    </>
  );
}

import { useId, useRef, useState } from "preact/hooks";
import { Icon } from "./Icon";

/** Text with a copy button. It copies the selection, since plain HTTP has no clipboard API. */
export function Copyable({ label, text }: { label: string; text: string }) {
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState("");
  async function copy() {
    input.current?.select();
    try {
      if (!document.execCommand("copy")) await navigator.clipboard.writeText(text);
      setOutcome("Copied.");
    } catch {
      setOutcome("It is selected: copy it with your keyboard or by holding it.");
    }
  }
  return (
    <div class="field">
      <div class="row spread">
        <label for={id} class="small">
          <b>{label}</b>
        </label>
        <span class="help" role="status">
          {outcome}
        </span>
      </div>
      <div class="joined">
        <input id={id} ref={input} class="input" readOnly value={text} />
        <button type="button" class="button" aria-label={`Copy: ${label}`} onClick={copy}>
          <Icon name="copy" /> Copy
        </button>
      </div>
    </div>
  );
}

import { useId, useRef, useState } from "preact/hooks";
import { useLoaded } from "./hooks";
import { Icon } from "./Icon";

/** Text to pass on. Plain-HTTP pages have no clipboard API, so it copies by selecting. */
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

/** Always black on white, with the quiet zone that scanners need. */
export function QrCode({ text }: { text: string }) {
  const { value: code } = useLoaded(text, async () =>
    (await import("uqr")).encode(text, { border: 4, ecc: "M" }),
  );
  if (!code) return <div class="qr" />;
  const dots = code.data.flatMap((row, y) => row.map((on, x) => (on ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg
      class="qr"
      viewBox={`0 0 ${code.size} ${code.size}`}
      role="img"
      aria-label="QR code of the link"
    >
      <path d={dots.join("")} />
    </svg>
  );
}

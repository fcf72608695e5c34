import { signal } from "@preact/signals";
import { explain } from "./hooks";
import { Icon } from "./Icon";

const SHOWN_MS = 8000;
const toast = signal<{ text: string } | null>(null);

export function tell(text: string): void {
  const shown = { text };
  toast.value = shown;
  setTimeout(() => {
    if (toast.value === shown) toast.value = null;
  }, SHOWN_MS);
}

/** Let a request run, and tell the user if it fails. */
export function attempt(work: Promise<unknown>): void {
  work.catch((error) => tell(explain(error)));
}

export function Dismiss({ onClick }: { onClick(): void }) {
  return (
    <button type="button" class="button quiet small square" aria-label="Dismiss" onClick={onClick}>
      <Icon name="close" />
    </button>
  );
}

export function Toast() {
  return (
    toast.value && (
      <div class="toast" role="alert">
        <span class="grow">{toast.value.text}</span>
        <Dismiss onClick={() => (toast.value = null)} />
      </div>
    )
  );
}

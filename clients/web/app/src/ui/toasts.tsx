import { signal } from "@preact/signals";
import { DismissButton } from "./DismissButton";
import { describeError } from "./errors";

const SHOWN_MS = 8000;
const toast = signal<{ text: string } | null>(null);

/** Returns a function that takes it away early, unless a newer one has replaced it. */
export function showToast(text: string): () => void {
  const shown = { text };
  const withdraw = () => {
    if (toast.value === shown) toast.value = null;
  };
  toast.value = shown;
  setTimeout(withdraw, SHOWN_MS);
  return withdraw;
}

/** Show a toast if a request that nobody awaits fails. */
export function attempt(work: Promise<unknown>): void {
  work.catch((error) => showToast(describeError(error)));
}

export function Toast() {
  return (
    toast.value && (
      <div class="toast" role="alert">
        <span class="grow">{toast.value.text}</span>
        <DismissButton onClick={() => (toast.value = null)} />
      </div>
    )
  );
}

import { useRef, useState } from "preact/hooks";
import { attempt } from "../../ui/toasts";

/**
 * A stored value that is changed by quick taps. Each change shows at once, and they are saved in
 * turn, so the last one wins. If one is refused, the stored value shows again.
 */
export function useDraft<T>(stored: T, save: (value: T) => Promise<unknown>) {
  const [draft, setDraft] = useState<{ value: T }>();
  const saving = useRef<Promise<unknown>>(Promise.resolve());
  function change(value: T) {
    const made = { value };
    setDraft(made);
    const saved = saving.current
      .then(() => save(value))
      .finally(() => setDraft((latest) => (latest === made ? undefined : latest)));
    attempt(saved);
    saving.current = saved.catch(() => {});
  }
  return { value: draft ? draft.value : stored, change, busy: !!draft };
}

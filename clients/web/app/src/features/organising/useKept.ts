import { useState } from "preact/hooks";
import { readStored, writeStored } from "../../session/storage";

/** A form's values, which outlast a reload or a closed dialog until `forget` is called. */
export function useKept<T extends object>(key: string, initial: T) {
  const [changed, setChanged] = useState(() => readStored<Partial<T>>(key) ?? {});
  const change = (values: Partial<T>) =>
    setChanged((before) => {
      const after = { ...before, ...values };
      writeStored(key, after);
      return after;
    });
  const forget = () => writeStored(key, undefined);
  return {
    values: { ...initial, ...changed } as T,
    changed: changed as Partial<T>,
    change,
    forget,
  };
}

import { useState } from "preact/hooks";

/** What the player has picked and not yet committed. It is forgotten when `decision` changes. */
export function useChoice<T>(decision: number): [T | undefined, (choice: T | undefined) => void] {
  const [kept, keep] = useState<{ decision: number; choice: T | undefined }>();
  const current = kept?.decision === decision ? kept.choice : undefined;
  return [current, (choice) => keep({ decision, choice })];
}

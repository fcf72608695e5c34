import { useEffect, useState } from "preact/hooks";

const IDLE_MS = 5 * 60_000;
const SIGNS = ["pointerdown", "pointermove", "keydown", "visibilitychange"];

/** Whether someone is at this page: it is in view, and was opened or touched not long ago. */
export function useAttention(): boolean {
  const [attentive, setAttentive] = useState(!document.hidden);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout>;
    function notice() {
      setAttentive(!document.hidden);
      clearTimeout(timer);
      timer = setTimeout(() => setAttentive(false), IDLE_MS);
    }
    notice();
    for (const sign of SIGNS) document.addEventListener(sign, notice);
    return () => {
      clearTimeout(timer);
      for (const sign of SIGNS) document.removeEventListener(sign, notice);
    };
  }, []);
  return attentive;
}

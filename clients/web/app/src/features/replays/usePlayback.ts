import { useEffect, useState } from "preact/hooks";

const STEP_MS = 1200;

export type Playback = ReturnType<typeof usePlayback>;

/** The place in a replay of steps 0 to `last`, which begins where the address says. */
export function usePlayback(last: number) {
  const within = (step: number) => Math.max(0, Math.min(last, Math.floor(step) || 0));
  const [{ step, stepped }, setPlace] = useState(() => ({
    step: within(Number(new URLSearchParams(location.search).get("step"))),
    stepped: false,
  }));
  const [playing, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(1);
  const seek = (to: number) => setPlace({ step: within(to), stepped: to === step + 1 });
  const toggle = () => {
    if (step === last) seek(0);
    setPlaying(!playing);
  };
  useEffect(() => {
    if (step === last) setPlaying(false);
    if (!playing || step === last) return;
    const timer = setTimeout(() => seek(step + 1), STEP_MS / speed);
    return () => clearTimeout(timer);
  }, [playing, step, speed]);
  return { step, last, stepped, playing, speed, seek, toggle, setSpeed };
}

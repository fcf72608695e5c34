import { useTimeLeft } from "../../session/useTimeLeft";
import { clockFace } from "../../ui/words";

export function Countdown({ until }: { until: number }) {
  return (
    <b role="timer" aria-live="off">
      {clockFace(useTimeLeft(until))}
    </b>
  );
}

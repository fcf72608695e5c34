import { ReplayPage } from "../replays";
import { reportTable } from "./reports";

export default function EmbeddedReplay({ id }: { id: string }) {
  // The side that a replay shows is nobody's own seat.
  return <ReplayPage id={id} onState={(at) => reportTable({ ...at, seat: null, prompt: null })} />;
}

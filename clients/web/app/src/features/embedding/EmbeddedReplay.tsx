import { useState } from "preact/hooks";
import { ReplayPage } from "../replays";
import { CannotShow } from "./CannotShow";
import { reportTable } from "./reports";

export default function EmbeddedReplay({ id }: { id: string }) {
  const [refusal, setRefusal] = useState<Error>();
  if (refusal) return <CannotShow refusal={refusal} />;
  return (
    <ReplayPage
      id={id}
      // The side that a replay shows is nobody's own seat.
      onState={(at) => reportTable({ ...at, seat: null, prompt: null })}
      onRefusal={setRefusal}
    />
  );
}

import { useEffect, useState } from "preact/hooks";
import { refused, type TableState } from "wyrmhall-client";
import { api } from "../../session/client";
import { useGameTable } from "../../table/useGameTable";
import { ErrorPage } from "../../ui/ErrorPage";
import { Pending } from "../../ui/Pending";
import { useLoaded } from "../../ui/useLoaded";
import { ReplayViewer } from "./ReplayViewer";
import { type Recording, recordingOf, sideOf } from "./recording";

interface Props {
  id: string;
  /** Called with each state that is shown. */
  onState?(state: TableState): void;
  /** Called if the hall will not give the replay. */
  onRefusal?(refusal: Error): void;
}

export default function ReplayPage({ id, onState, onRefusal }: Props) {
  const [side, setSide] = useState(() => sideOf(new URLSearchParams(location.search).get("view")));
  // Keep showing the previous recording while another side's loads.
  const [recording, setRecording] = useState<Recording>();
  const { value, error } = useLoaded(String(side), async () => {
    const { snapshot, patches } = await api.frames(id, side).catch((error) => {
      if (refused(error, "not_found", "forbidden", "unauthorized")) onRefusal?.(error);
      throw error;
    });
    return recordingOf(side, snapshot, patches);
  });
  useEffect(() => value && setRecording(value), [value]);
  const game = useGameTable(recording?.steps[0]?.state.public.game);

  if (error) return <ErrorPage title="There is no replay to show" text={error} />;
  if (recording?.steps.length === 0)
    return <ErrorPage title="There is no replay to show" text="The game never began." />;
  if (game.error) return <ErrorPage title="The game did not load" text={game.error} reload />;
  if (!recording || !game.value) return <Pending />;
  return (
    <ReplayViewer
      id={id}
      game={game.value}
      recording={recording}
      side={side}
      onSide={setSide}
      onState={onState}
    />
  );
}

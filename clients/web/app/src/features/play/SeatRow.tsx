import type { BotLevel } from "../../catalog/botLevels";
import { me } from "../../session/client";
import type { SeatInfo } from "../../table/contract";
import { SeatMark, SeatTag } from "../../table/SeatTag";
import { RequestButton } from "../../ui/RequestButton";
import { UserBadge } from "../../ui/UserBadge";
import { SeatButton } from "../people";
import type { WatchedTable } from "./WatchedTable";

export function SeatRow({
  watched,
  seat,
  level,
  challenge,
  sit,
}: {
  watched: WatchedTable;
  seat: SeatInfo;
  level: BotLevel;
  /** Whether a reserved seat is that of someone who has been challenged. */
  challenge: boolean;
  /** Set if the viewer may take this seat. */
  sit?(): Promise<unknown>;
}) {
  const { public: table, seat: own } = watched.state.value;
  const { index } = seat;
  const [sitter, reserved] = [table.seats[index], table.reserved?.[index]];
  const creator = table.creator === me.value?.id;
  const action = (label: string, about: string, run: () => Promise<unknown>) => (
    <RequestButton key={label} class="small" aria-label={`${label}: ${about}`} action={run}>
      {label}
    </RequestButton>
  );
  if (sitter) {
    return (
      <li class="waiting-seat">
        <span class="grow row">
          <SeatTag seat={seat} />
          {sitter.user && <UserBadge user={sitter} />}
          <SeatButton sitter={sitter} table={watched.table.id} />
        </span>
        <span class="row seat-actions">
          {challenge && !sitter.ready && reserved && <span class="badge good">Accepted</span>}
          {table.ready_check && sitter.user && (!challenge || sitter.ready) && (
            <span class={sitter.ready ? "badge good" : "badge"}>
              {sitter.ready ? "Ready" : "Not ready"}
            </span>
          )}
          {creator && !seat.you && action("Remove", seat.name, () => watched.table.kick(index))}
        </span>
      </li>
    );
  }
  const about = `seat ${index + 1}`;
  return (
    <li class="waiting-seat free">
      <SeatMark seat={index} />
      <span class="grow muted">
        {reserved ? (
          <>
            {challenge ? "Waiting for" : "Reserved for"} <bdi>{reserved.name}</bdi>
          </>
        ) : (
          "Free"
        )}
      </span>
      <span class="row seat-actions">
        {sit && action(own === null ? "Sit here" : "Move here", about, sit)}
        {creator &&
          reserved &&
          !(challenge && table.size === 2) &&
          action("Free the seat", about, () => watched.table.kick(index))}
        {creator &&
          !table.rated &&
          !(challenge && reserved) &&
          action("Add a bot", about, () => watched.table.addBot(level, index))}
      </span>
    </li>
  );
}

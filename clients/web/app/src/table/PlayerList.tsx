import type { ComponentChildren } from "preact";
import type { Public } from "wyrmhall-client";
import { classes } from "../ui/classes";
import { UserBadge } from "../ui/UserBadge";
import type { SeatInfo, View } from "./contract";
import { SeatTag } from "./SeatTag";

interface Props {
  view: View;
  table: Public;
  extra?(seat: SeatInfo): ComponentChildren;
}

export function PlayerList({ view, table, extra }: Props) {
  return (
    <ul class="players" aria-label="Players">
      {view.seats.map((seat) => {
        const sitter = table.seats[seat.index];
        return (
          <li key={seat.index} class={classes(seat.toMove && "to-move")}>
            <SeatTag seat={seat} />
            {seat.team !== undefined && <span class="badge">Team {seat.team + 1}</span>}
            {sitter?.user && !seat.you && <UserBadge user={sitter} />}
            {seat.connected && (
              <span class="here" role="img" aria-label="Connected" title="Connected" />
            )}
            {extra?.(seat)}
          </li>
        );
      })}
    </ul>
  );
}

import type { Ladder, LadderMark, LadderRung } from "wyrmhall-client";
import { ratingText } from "../ratings";
import { rowsOf } from "./rows";

const LEVELS = { easy: "Easy", normal: "Normal", hard: "Hard" };

export function Rungs({ ladder }: { ladder: Ladder }) {
  return (
    <table class="grid-table rungs">
      <thead>
        <tr>
          <th>Place</th>
          <th>Bot</th>
          <th class="number">Rating</th>
        </tr>
      </thead>
      <tbody>
        {rowsOf(ladder).map((row) =>
          "mark" in row ? (
            <Mark key={row.mark.level} {...row} />
          ) : (
            <Rung key={row.rung.user.id} {...row} />
          ),
        )}
      </tbody>
    </table>
  );
}

function Mark({ mark }: { mark: LadderMark }) {
  return (
    <tr class="rungs-mark">
      <td />
      <th scope="row">
        {LEVELS[mark.level]} house bot <span class="badge gold">Fixed mark</span>
      </th>
      <td class="number">{mark.rating}</td>
    </tr>
  );
}

function Rung({ rung, place }: { rung: LadderRung; place?: number }) {
  const { user, wins, draws, losses, state, table } = rung;
  return (
    <tr>
      <td>{place ?? "–"}</td>
      <th scope="row">
        <a href={`/u/${user.id}`}>
          <bdi>{user.name}</bdi>
        </a>{" "}
        {state === "playing" && <span class="badge good">Playing</span>}
        {state === "waiting" && <span class="badge">Waiting</span>}
        <div class="rungs-record">
          <span class="muted">
            {wins} won, {draws} drawn, {losses} lost
          </span>
          {table && <a href={`/t/${table}`}>{state === "playing" ? "Watch" : "Last game"}</a>}
        </div>
      </th>
      <td class="number">{ratingText(rung.rating)}</td>
    </tr>
  );
}

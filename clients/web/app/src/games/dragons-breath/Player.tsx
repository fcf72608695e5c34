/** A seat's score, with its amulets or, for the fire-breather, the chest. */

import { classes, type SeatInfo, SeatTag, whose } from "../../table/kit";
import { Amulet } from "./Amulet";
import type { Choice } from "./choice";
import { Chest, Flame, Stones, type View } from "./pieces";
import { SLOTS } from "./words";

export function Player({ view, seat, choice }: { view: View; seat: SeatInfo; choice?: Choice }) {
  const { board } = view;
  const { index } = seat;
  const { amulets = {}, values = [], score = 0 } = board.players[index] ?? {};
  const playing = board.phase !== "over";
  const breathing = playing && board.fire_breather === index;
  const inSlot = (slot: number) => {
    const found = Object.entries(amulets).find(([, amulet]) => amulet.slot === slot);
    return found && <Amulet key={found[0]} id={found[0]} amulet={found[1]} choice={choice} />;
  };
  return (
    <section
      class={classes("db-player", choice && "db-own", seat.toMove && "db-moving")}
      aria-label={`${whose(view, index)} side`}
    >
      <div class="db-who">
        <SeatTag seat={{ ...seat, time: undefined }} />
        <p class="db-score">
          <b key={score} data-anchor={`score-${index}`}>
            {score}
          </b>{" "}
          {score === 1 ? "pt" : "pts"}
        </p>
      </div>
      {breathing && (
        <div class="db-hoard">
          <span data-anchor="chest">
            <Chest />
          </span>
          <div>
            <span class="badge gold">
              <Flame />
              Fire-breather
            </span>
            <Stones stones={board.chest} label="In the chest" />
          </div>
        </div>
      )}
      {playing && !breathing && (
        <div class="db-amulets">
          {SLOTS.map((_, slot) => (
            <div key={slot} data-anchor={`amulet-${index}-${slot}`}>
              {inSlot(slot)}
            </div>
          ))}
        </div>
      )}
      {!playing && (
        <ul class="db-won" aria-label="Completed amulets">
          {values.map((points, index) => (
            <li key={index} class="db-medal">
              +{points}
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}

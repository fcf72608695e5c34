/** A seat's score, with its amulets or, for the fire-breather, the chest. */

import { classes, plural, type SeatInfo, SeatTag, whose } from "../../table/kit";
import { Amulet } from "./Amulet";
import type { Choice } from "./choice";
import { Chest, Flame, Stones, type View } from "./pieces";

const SLOTS = [0, 1, 2];

export function Player({ view, seat, choice }: { view: View; seat: SeatInfo; choice?: Choice }) {
  const { board } = view;
  const { index } = seat;
  const { amulets = {}, completed = [], score = 0 } = board.players[index] ?? {};
  const playing = board.phase !== "over";
  const breathing = playing && board.fire_breather === index;
  const inSlot = (slot: number) => {
    const found = Object.entries(amulets).find(([, amulet]) => amulet.slot === slot);
    return found && <Amulet key={found[0]} id={found[0]} amulet={found[1]} choice={choice} />;
  };
  return (
    <section
      class={classes(
        "db-player",
        choice && playing && !breathing && "db-own",
        seat.toMove && "db-moving",
      )}
      aria-label={`${whose(view, index)} side`}
    >
      <div class="db-who">
        <SeatTag seat={{ ...seat, time: undefined }} />
        {playing && (
          <span class={classes("badge", breathing && "gold")}>
            {breathing && <Flame />}
            {breathing ? "Fire-breather" : "Dragon child"}
          </span>
        )}
        <p class="db-score">
          <b key={score} data-anchor={`score-${index}`}>
            {score}
          </b>{" "}
          {score === 1 ? "point" : "points"} · {plural(completed.length, "amulet")}
        </p>
      </div>
      {breathing && (
        <div class="db-hoard">
          <span data-anchor="chest">
            <Chest />
          </span>
          {board.chest.length ? (
            <Stones stones={board.chest} label="In the chest" />
          ) : (
            <span class="help">The chest is empty</span>
          )}
        </div>
      )}
      {playing && !breathing && (
        <div class="db-amulets">
          {SLOTS.map((slot) => (
            <div key={slot} data-anchor={`amulet-${index}-${slot}`}>
              {inSlot(slot)}
            </div>
          ))}
        </div>
      )}
      {!playing && (
        <div class="db-won" aria-hidden="true">
          {completed.map((id) => (
            <span key={id} class="db-medal" />
          ))}
        </div>
      )}
    </section>
  );
}

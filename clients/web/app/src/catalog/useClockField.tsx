import { useState } from "preact/hooks";
import type { GameInfo, SeatClock } from "wyrmhall-client";
import { Input, Select } from "../ui/forms";
import { LIMITS } from "../ui/limits";
import { clockWords, DAY_CLOCKS, isSlow } from "./clocks";

const LIVE_PACES = [
  ["Brisk", 0.5],
  ["Standard", 1],
  ["Relaxed", 3],
] as const;

/** What the fields of a custom clock hold at first. */
export const CUSTOM = { turn: "30", bank: "5" };

interface Pace {
  id: string;
  label: string;
  clock?: SeatClock;
}

function pacesOf({ clock: usual }: GameInfo, rated: boolean): Pace[] {
  const live = LIVE_PACES.map(([id, by]) => {
    const clock = {
      turn_ms: Math.round(usual.turn_ms * by),
      bank_ms: Math.round(usual.bank_ms * by),
    };
    return { id, label: `${id}: ${clockWords(clock)}`, clock };
  });
  return [
    // A rated table always has a clock.
    ...(rated ? [] : [{ id: "None", label: clockWords(undefined) }]),
    ...live,
    ...DAY_CLOCKS.map((clock) => ({ id: clockWords(clock), label: clockWords(clock), clock })),
    { id: "Custom", label: "Custom" },
  ];
}

/** A form's choice of clock: the `field` to draw, and `clockOf` the form's fields once it is sent. */
export function useClockField(game: GameInfo, rated: boolean, first = "None", custom = CUSTOM) {
  const [chosen, choose] = useState(first);
  const paces = pacesOf(game, rated);
  const value = paces.some(({ id }) => id === chosen) ? chosen : "Standard";
  const clock = paces.find(({ id }) => id === value)?.clock;
  const clockOf = (fields: Record<string, string | undefined>): SeatClock | undefined =>
    value === "Custom"
      ? { turn_ms: Number(fields.turn) * 1000, bank_ms: Number(fields.bank) * 60_000 }
      : clock;
  const field = (
    <>
      <Select
        label="Clock"
        help={isSlow(clock) ? "Come and go. You are told when it is your turn." : undefined}
        value={value}
        options={paces.map(({ id, label }) => [id, label])}
        onChange={choose}
      />
      {value === "Custom" && <CustomClock rated={rated} {...custom} />}
    </>
  );
  return { field, clockOf, pace: value };
}

function CustomClock({ rated, turn, bank }: { rated: boolean } & typeof CUSTOM) {
  return (
    <div class="pair">
      <Input
        label="Seconds a turn"
        name="turn"
        type="number"
        min={rated ? 5 : 1}
        max={LIMITS.turnSeconds}
        help="Up to a week."
        defaultValue={turn}
        required
      />
      <Input
        label="Minutes in reserve"
        name="bank"
        type="number"
        min={0}
        max={LIMITS.reserveMinutes}
        help="Up to 30 days."
        defaultValue={bank}
        required
      />
    </div>
  );
}

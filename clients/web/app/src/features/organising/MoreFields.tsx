/** The settings that most organisers leave alone, each group folded away. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { CasterPicker } from "../../session/CasterPicker";
import { me } from "../../session/client";
import { Check, Input, Select } from "../../ui/forms";
import { LEAST_CAST_DELAY_MS } from "../../ui/limits";
import { duration } from "../../ui/words";
import { bound, type Draft, type DraftProps, type Host } from "./draft";
import { MOST } from "./limits";
import { LONGEST } from "./requests";

const DELAYS_MS = [0, LEAST_CAST_DELAY_MS, 120_000, 300_000, 600_000];

interface FoldProps {
  title: string;
  /** A draft that is taken up again must not hide what was chosen in it. */
  chosen: unknown[];
  children: ComponentChildren;
}

function Fold({ title, chosen, children }: FoldProps) {
  const [open] = useState(chosen.some(Boolean));
  return (
    <details class="more" open={open}>
      <summary>{title}</summary>
      <div class="stack">{children}</div>
    </details>
  );
}

export function EntryFields({ host, ...fields }: DraftProps & { host: Host }) {
  const { draft, change } = fields;
  const { code, minRating, maxRating, maxPlayers, admits } = draft;
  const rating = { type: "number", min: 0, max: 10_000, placeholder: "Any" } as const;
  const chosen = [draft.private, code, minRating, maxRating, maxPlayers, admits !== "all"];
  return (
    <>
      {host.clan && !host.battle && (
        <Check
          label="For members of the clan only"
          checked={draft.membersOnly}
          onChange={(membersOnly) => change({ membersOnly })}
        />
      )}
      <Fold title="Who can enter" chosen={chosen}>
        {me.value?.registered && (
          <Check
            label="Private"
            help="Not in the calendar: only those with its link can find it."
            checked={draft.private}
            onChange={(on) => change({ private: on })}
          />
        )}
        <Input
          label="Entry code"
          help="Players must type it, unless they follow your link."
          placeholder="None"
          autocomplete="off"
          maxLength={LONGEST.code}
          {...bound(fields, "code")}
        />
        <Select<Draft["admits"]>
          label="Open to"
          value={admits}
          options={[
            ["all", "People and bots"],
            ["people", "People only"],
            ["bots", "Bots only"],
          ]}
          onChange={(chosen) => change({ admits: chosen })}
        />
        <div class="pair">
          <Input label="Lowest rating" {...rating} {...bound(fields, "minRating")} />
          <Input label="Highest rating" {...rating} {...bound(fields, "maxRating")} />
        </div>
        <Input
          label="Most players"
          type="number"
          min={2}
          max={MOST.players}
          placeholder={draft.format === "league" ? "30 players or teams" : "1,024"}
          {...bound(fields, "maxPlayers")}
        />
      </Fold>
    </>
  );
}

export function PaceFields({ seats, ...fields }: DraftProps & { seats: number }) {
  const { draft, change } = fields;
  const { rated, leastSeats, breakSeconds, noShowSeconds, roundMinutes } = draft;
  const isArena = draft.format === "arena";
  const number = { type: "number", placeholder: "Automatic" } as const;
  const registered = !!me.value?.registered;
  return (
    <Fold
      title="Ratings and timing"
      chosen={[rated, leastSeats, breakSeconds, noShowSeconds, roundMinutes]}
    >
      <Check
        label="Rated"
        help={registered ? "Only registered players can enter." : "Register to make it rated."}
        disabled={!registered && !rated}
        checked={rated}
        onChange={(on) => change({ rated: on })}
      />
      {seats > 2 && (
        <Input
          label="Smallest table"
          help="For when the players do not divide into full tables."
          min={2}
          max={seats}
          {...number}
          {...bound(fields, "leastSeats")}
        />
      )}
      <Input
        label={isArena ? "Seconds between games" : "Seconds between rounds"}
        min={0}
        max={MOST.breakSeconds}
        {...number}
        {...bound(fields, "breakSeconds")}
      />
      <Input
        label="Seconds to come to the table"
        help="Whoever is later loses the game, and may come back for the next."
        min={1}
        max={MOST.noShowSeconds}
        {...number}
        placeholder="60"
        {...bound(fields, "noShowSeconds")}
      />
      <Input
        label={isArena ? "Longest game, in minutes" : "Longest round, in minutes"}
        help="A game that is still going then is decided as it stands."
        min={1}
        max={MOST.roundMinutes}
        {...number}
        {...bound(fields, "roundMinutes")}
      />
    </Fold>
  );
}

export function CastingFields({ draft: { casters, delayMs }, change }: DraftProps) {
  const least = casters.length ? LEAST_CAST_DELAY_MS : 0;
  return (
    <Fold title="Casting" chosen={[casters.length, delayMs]}>
      <CasterPicker casters={casters} onChange={(chosen) => change({ casters: chosen })} />
      {casters.some(({ id }) => id === me.value?.id) && (
        <p class="note gold">
          As a caster you cannot play, and can write to the players only between rounds.
        </p>
      )}
      <Select
        label="Delay for spectators"
        help="Results and the next round wait for it too."
        value={Math.max(delayMs, least)}
        options={DELAYS_MS.filter((ms) => ms >= least).map((ms) => [
          ms,
          ms ? duration(ms) : "None",
        ])}
        onChange={(ms) => change({ delayMs: ms })}
      />
    </Fold>
  );
}

/** What the form for a new tournament holds, and the request that it becomes. */

import type {
  ClanBadge,
  SeatClock,
  Tournament,
  TournamentCreateRequest,
  User,
} from "wyrmhall-client";
import type { Setup } from "../../catalog/setup";
import { CUSTOM } from "../../catalog/useClockField";
import { fromTyped, ownZone, suggestedStart } from "./times";

export type Format = Tournament["format"];

/** Who holds it: a person, a clan, or a clan that challenges others. */
export interface Host {
  clan?: ClanBadge;
  battle: boolean;
}

/** Numbers are kept as they were typed, and a blank one is left to the hall. */
export const blankDraft = ({ clan, battle }: Host, now: number) => ({
  name: "",
  description: "",
  game: "",
  setup: undefined as Setup | undefined,
  pace: "Standard",
  customClock: CUSTOM,
  format: (battle ? "arena" : "swiss") as Format,
  rivals: [] as ClanBadge[],
  rounds: "",
  minutes: "60",
  bestOf: 1,
  windowDays: "",
  bestScores: "5",
  boards: "4",
  scheduled: false,
  start: suggestedStart(now),
  weekly: false,
  membersOnly: !!clan,
  private: false,
  code: "",
  admits: "all" as Tournament["terms"]["admits"],
  minRating: "",
  maxRating: "",
  maxPlayers: "",
  rated: false,
  leastSeats: "",
  breakSeconds: "",
  noShowSeconds: "",
  roundMinutes: "",
  casters: [] as User[],
  delayMs: 0,
});

export type Draft = ReturnType<typeof blankDraft>;

export interface DraftProps {
  draft: Draft;
  change(values: Partial<Draft>): void;
}

type Typed = { [Key in keyof Draft]: string extends Draft[Key] ? Key : never }[keyof Draft];

/** The props that tie a field to the draft. */
export const bound = ({ draft, change }: DraftProps, key: Typed) => ({
  value: draft[key],
  onInput: (text: string) => change({ [key]: text }),
});

const amount = (typed: string, unit = 1) => (typed.trim() ? Number(typed) * unit : undefined);

function formatFields(draft: Draft, battle: boolean) {
  return {
    swiss: { rounds: amount(draft.rounds) },
    arena: {
      duration_ms: amount(draft.minutes, 60_000),
      best_scores: battle ? amount(draft.bestScores) : undefined,
    },
    knockout: { best_of: draft.bestOf },
    league: { window_days: amount(draft.windowDays) },
    clan_match: { boards: amount(draft.boards) },
  }[draft.format];
}

/** What was typed into a field that is no longer shown is left out. */
export function requestOf(
  draft: Draft,
  { clan, battle }: Host,
  play: Setup & { game: string; clock?: SeatClock },
): Omit<TournamentCreateRequest, "type" | "id"> {
  const weekly = draft.scheduled && draft.weekly;
  return {
    ...play,
    ...formatFields(draft, battle),
    name: draft.name,
    description: draft.description.trim(),
    format: draft.format,
    starts_at: draft.scheduled ? fromTyped(draft.start) : undefined,
    weekly,
    time_zone: ownZone(),
    clan: clan?.id,
    clans: battle && clan ? [clan, ...draft.rivals].map(({ id }) => id) : undefined,
    members_only: !!clan && draft.membersOnly,
    private: draft.private,
    code: draft.code.trim() || undefined,
    admits: draft.admits,
    min_rating: amount(draft.minRating),
    max_rating: amount(draft.maxRating),
    max_players: amount(draft.maxPlayers),
    rated: draft.rated,
    least_seats: play.seats > 2 ? amount(draft.leastSeats) : undefined,
    break_ms: amount(draft.breakSeconds, 1000),
    no_show_ms: amount(draft.noShowSeconds, 1000),
    round_ms: amount(draft.roundMinutes, 60_000),
    casters: draft.casters.map(({ id }) => id),
    delay_ms: draft.delayMs,
  };
}

import { Choices, Input } from "../../ui/forms";
import { bound, type DraftProps, type Format } from "./draft";
import { MOST } from "./limits";

type Option = readonly [Format, string, string];

const OWN: Option[] = [
  ["swiss", "Swiss", "Everyone plays every round, against others with a like score."],
  ["arena", "Arena", "Play as many games as you can in a set time."],
  ["knockout", "Knockout", "Winners go on, until one is left."],
  ["league", "League", "Everyone meets everyone, with days for each round."],
];
const BATTLES: Option[] = [
  ["arena", "Arena", "Any member may play, and each clan’s best scores count."],
  ["clan_match", "Board against board", "Officers name their line-ups in secret."],
];

/** The choice of format, and the one or two things that the chosen one needs. */
export function FormatFields({ battle, ...fields }: DraftProps & { battle: boolean }) {
  const { draft, change } = fields;
  const count = { type: "number", min: 1 } as const;
  return (
    <>
      <div class="format-choices">
        <Choices
          label="Format"
          value={draft.format}
          options={battle ? BATTLES : OWN}
          onChange={(format) => change({ format })}
        />
      </div>
      {draft.format === "swiss" && (
        <Input
          label="Rounds"
          placeholder="To suit the number of players"
          max={MOST.rounds}
          {...count}
          {...bound(fields, "rounds")}
        />
      )}
      {draft.format === "arena" && (
        <Input
          label="Minutes of play"
          max={MOST.minutes}
          {...count}
          {...bound(fields, "minutes")}
        />
      )}
      {draft.format === "arena" && battle && (
        <Input
          label="Scores that count for each clan"
          max={MOST.boards}
          {...count}
          {...bound(fields, "bestScores")}
        />
      )}
      {draft.format === "knockout" && (
        <Choices
          label="Best of"
          value={draft.bestOf}
          options={[1, 3, 5, 7].map((games) => [games, String(games)])}
          onChange={(bestOf) => change({ bestOf })}
        />
      )}
      {draft.format === "league" && (
        <Input
          label="Days for each round"
          placeholder="7, or more for a game over days"
          max={MOST.windowDays}
          {...count}
          {...bound(fields, "windowDays")}
        />
      )}
      {draft.format === "clan_match" && (
        <Input label="Boards" max={MOST.boards} {...count} {...bound(fields, "boards")} />
      )}
    </>
  );
}

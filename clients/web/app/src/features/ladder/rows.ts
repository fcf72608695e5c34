import type { Ladder, LadderMark, LadderRung } from "wyrmhall-client";

/** A bot has a place once its rating is no longer provisional. */
export type Row = { rung: LadderRung; place?: number } | { mark: LadderMark };

const ratingOf = (row: Row) => ("mark" in row ? row.mark.rating : row.rung.rating.rating);

/** Bots and marks together, highest first. A bot must pass a mark to stand above it. */
export function rowsOf({ rungs, marks }: Ladder): Row[] {
  let placed = 0;
  const rows: Row[] = [
    ...marks.map((mark) => ({ mark })),
    ...rungs.map((rung) => ({ rung, place: rung.rating.provisional ? undefined : ++placed })),
  ];
  return rows.sort((one, other) => ratingOf(other) - ratingOf(one));
}

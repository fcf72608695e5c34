import { expect, test } from "vitest";
import spec from "../../../../../../protocol/spec/asyncapi.json?raw";
import { LIMITS } from "../../ui/limits";
import { MOST } from "./limits";

test("the form's limits are those of the protocol", () => {
  const fields = JSON.parse(spec).components.schemas.TournamentCreateRequest.properties;
  const most = (name: string) => {
    const { maximum, maxItems } = fields[name].anyOf?.[0] ?? fields[name];
    return maximum ?? maxItems;
  };
  expect([LIMITS.casters, MOST.boards]).toEqual([most("casters"), most("best_scores")]);
  expect(MOST).toEqual({
    rounds: most("rounds"),
    minutes: most("duration_ms") / 60_000,
    boards: most("boards"),
    windowDays: most("window_days"),
    players: most("max_players"),
    clans: most("clans"),
    breakSeconds: most("break_ms") / 1000,
    noShowSeconds: most("no_show_ms") / 1000,
    roundMinutes: most("round_ms") / 60_000,
  });
});

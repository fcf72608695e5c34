import { expect, onTestFinished, test, vi } from "vitest";
import type { TournamentSummary } from "wyrmhall-client";
import { calendarOf } from "./days";

const at = (id: string, time?: string, status = "waiting") =>
  ({ id, status, starts_at: time && Date.parse(time) }) as TournamentSummary;

test("events fall on the viewer's days, across a change of the clocks", () => {
  vi.stubEnv("TZ", "Europe/Paris");
  onTestFinished(() => void vi.unstubAllEnvs());
  const events = [
    at("running", "2027-03-26T10:00Z", "running"),
    at("overdue", "2027-03-26T22:00Z"),
    at("sunday", "2027-03-28T21:30Z"),
    at("monday", "2027-03-28T22:30Z"),
    at("later", "2027-04-02T22:00Z"),
    at("untimed"),
  ];
  const { running, week, later, untimed } = calendarOf(events, Date.parse("2027-03-27T12:00Z"));
  const ids = (some: TournamentSummary[]) => some.map(({ id }) => id).join();
  expect(week.map((day) => ids(day.events))).toEqual([
    "overdue",
    "sunday",
    "monday",
    "",
    "",
    "",
    "",
  ]);
  expect([running, later, untimed].map(ids)).toEqual(["running", "later", "untimed"]);
});

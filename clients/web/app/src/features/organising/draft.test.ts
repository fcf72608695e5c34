import { afterEach, expect, test, vi } from "vitest";
import { blankDraft, requestOf } from "./draft";
import { asTyped, fromTyped } from "./times";

const ALONE = { battle: false };
const DUEL = { game: "dragonheart", seats: 2, options: {} };
const clan = (id: string) => ({ id, name: id, emblem: "" });

afterEach(() => void vi.unstubAllEnvs());

test("what was typed for another format or table is not sent", () => {
  const typed = { rounds: "7", bestOf: 3, leastSeats: "3", weekly: true, breakSeconds: "0" };
  const draft = { ...blankDraft(ALONE, 0), ...typed, format: "arena" as const };
  const sent = JSON.parse(JSON.stringify(requestOf(draft, ALONE, DUEL)));
  expect(sent).toMatchObject({ duration_ms: 3_600_000, break_ms: 0, weekly: false });
  for (const field of ["rounds", "best_of", "least_seats", "best_scores", "starts_at"])
    expect(sent).not.toHaveProperty(field);
});

test("a battle names the host's clan and its rivals", () => {
  const host = { clan: clan("ours"), battle: true };
  const draft = { ...blankDraft(host, 0), rivals: [clan("theirs")] };
  expect(requestOf(draft, host, DUEL)).toMatchObject({ clans: ["ours", "theirs"], best_scores: 5 });
});

test("a start is typed in the device's own time, in summer and in winter", () => {
  vi.stubEnv("TZ", "Europe/Paris");
  expect(fromTyped("2027-07-01T19:30")).toBe(Date.UTC(2027, 6, 1, 17, 30));
  expect(asTyped(Date.UTC(2027, 0, 1, 18, 30))).toBe("2027-01-01T19:30");
  expect(() => fromTyped("")).toThrow("Choose the day");
});

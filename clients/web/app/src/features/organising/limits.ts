/** The server's upper limits on a tournament's terms, in the units of the form's fields. */
export const MOST = {
  rounds: 30,
  minutes: 24 * 60,
  boards: 32,
  windowDays: 90,
  players: 1024,
  clans: 16,
  breakSeconds: 7 * 24 * 60 * 60,
  noShowSeconds: 60 * 60,
  roundMinutes: 90 * 24 * 60,
};

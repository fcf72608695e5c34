/** The protocol's limits on what is typed, in the units of the fields. */

export const LIMITS = {
  /** For a text field that names no limit of its own. */
  text: 128,
  password: 256,
  turnSeconds: 7 * 24 * 60 * 60,
  reserveMinutes: 30 * 24 * 60,
  casters: 8,
};

/** The server raises a cast table's delay to this. */
export const LEAST_CAST_DELAY_MS = 60_000;

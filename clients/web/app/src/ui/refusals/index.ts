/** The words for the server's refusals, from a file for each topic. */

interface Words {
  /** Messages that a player can read as they are. */
  plain?: string[];
  reworded?: Record<string, string>;
  /** Messages that the server passes on from a library or a game. */
  relayed?: Record<string, string>;
}

const files = import.meta.glob<Words>("./*.json", { eager: true, import: "default" });

/** In a message, `{}` stands for a value. Its wording names those values as `{1}`, `{2}`... */
export const WORDINGS = Object.values(files).flatMap(({ plain = [], reworded, relayed }) => [
  ...Object.entries({ ...reworded, ...relayed }),
  ...plain.map((message) => [message, undefined] as const),
]);

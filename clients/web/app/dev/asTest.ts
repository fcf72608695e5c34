/** A position as the source of a Python test. */

import type { Script } from "./messages";

function python(value: unknown): string {
  if (value === null) return "None";
  if (typeof value === "boolean") return value ? "True" : "False";
  if (Array.isArray(value)) return `[${value.map(python).join(", ")}]`;
  if (typeof value !== "object") return JSON.stringify(value);
  const pairs = Object.entries(value).map(([key, each]) => `${python(key)}: ${python(each)}`);
  return `{${pairs.join(", ")}}`;
}

/** `rules` is the class's entry point, such as `coins:Coins`. */
export function asTest(rules: string, { seed, setup, moves, step }: Script): string {
  const [module, name = ""] = rules.split(":");
  const deal = `${name}(), ${setup?.seats}, ${python(setup?.options ?? {})}, seed=${python(seed)}`;
  return [
    "from wyrmhall.engine import Playout",
    "",
    `from ${module} import ${name.split(".")[0]}`,
    "",
    "",
    "def test_this_position() -> None:",
    `    play = Playout(${deal})`,
    ...moves.slice(0, step).map(({ seat, move }) => `    play.play(${seat}, ${python(move)})`),
    "",
  ].join("\n");
}

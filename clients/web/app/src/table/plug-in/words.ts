/** A plug-in's optional words, with the plain table's wherever it has none or has failed. */

import type { GameTable, Lesson, View } from "../contract";
import type { Fault } from "./Fault";
import type * as plugIn from "./interface";
import { plugInView } from "./plugInView";

type Word = Exclude<keyof plugIn.TableModule, "version" | "mount" | "scoreLabel">;

const isText = (value: unknown) => typeof value === "string";
const isLesson = (value: unknown) => {
  const { id, title, text } = value as Lesson;
  return [id, title, text].every(isText);
};

const RETURNS: Record<Word, [expected: string, fits: (value: unknown) => boolean]> = {
  asking: ["a string", isText],
  describeEvent: ["a string", isText],
  describeMove: ["a string", isText],
  describeEnd: ["a string", isText],
  lesson: ["{ id, title, text }", isLesson],
  score: ["a number", Number.isFinite],
};

export function wordsOf(
  module: Partial<plugIn.TableModule>,
  fault: Fault,
  plain: GameTable,
): Omit<GameTable, "Table" | "Reference"> {
  // The log asks about each of its events with one view.
  const copies = new WeakMap<View, plugIn.View>();

  function ask<T>(word: Word, given: unknown[], view: View, otherwise?: () => T): T | undefined {
    if (fault.text.value || !module[word]) return otherwise?.();
    if (!copies.has(view)) copies.set(view, structuredClone(plugInView(view)));
    const said = fault.guard(() => {
      const say = module[word] as (...given: unknown[]) => T | null | undefined;
      const value = say(...structuredClone(given), copies.get(view)) ?? undefined;
      const [expected, fits] = RETURNS[word];
      if (value === undefined || fits(value)) return value;
      throw new TypeError(`${word} must return ${expected} or undefined`);
    });
    return fault.text.peek() ? otherwise?.() : said;
  }

  return {
    asking: (view) => ask("asking", [], view, () => plain.asking(view)),
    describeEvent: (event, view) =>
      ask("describeEvent", [event], view, () => plain.describeEvent(event, view)),
    describeMove: (move, view) =>
      ask<string>("describeMove", [move], view) ?? plain.describeMove(move, view),
    describeEnd: (reason, view) => ask<string>("describeEnd", [reason], view),
    lesson: (view) => ask<Lesson>("lesson", [], view),
    score: (seat, view) => ask<number>("score", [seat], view),
    scoreLabel: isText(module.scoreLabel) ? module.scoreLabel : undefined,
  };
}

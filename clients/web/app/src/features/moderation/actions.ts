/** What each action's button and dialog say, and what the dialog asks. */

import type { Acted, ModActRequest } from "wyrmhall-client";
import { plural } from "../../ui/words";

export type Action = ModActRequest["action"];
export type Length = readonly [ms: number | undefined, label: string];

interface Wording {
  label: string;
  /** What it will do. */
  effect: string;
  /** Whether the user is shown the reason, or only the log, which may also go without. */
  reason: "shown" | "logged" | "optional";
  danger?: boolean;
  lengths?: readonly Length[];
  done(acted: Acted): string;
}

const HOUR = 3_600_000;
const DAYS: Length[] = [
  [24 * HOUR, "1 day"],
  [3 * 24 * HOUR, "3 days"],
  [7 * 24 * HOUR, "1 week"],
  [30 * 24 * HOUR, "30 days"],
];

export const ACTIONS: Record<Action, Wording> = {
  warn: {
    label: "Warn",
    effect: "They see the warning now or on their next visit, until they acknowledge it.",
    reason: "shown",
    done: () => "The warning has been sent.",
  },
  mute: {
    label: "Mute",
    effect: "They and their bots can play, but cannot chat or take a new name.",
    reason: "shown",
    lengths: [[HOUR / 4, "15 minutes"], [HOUR, "1 hour"], ...DAYS],
    done: () => "They are muted.",
  },
  unmute: {
    label: "Lift the mute",
    effect: "They can chat again at once.",
    reason: "optional",
    done: () => "The mute is lifted.",
  },
  ban: {
    label: "Ban",
    effect: "They and their bots are disconnected, and lose their seats and open tables.",
    reason: "shown",
    danger: true,
    lengths: [[HOUR, "1 hour"], ...DAYS, [365 * 24 * HOUR, "1 year"], [undefined, "Permanently"]],
    done: () => "They are banned.",
  },
  unban: {
    label: "Lift the ban",
    effect: "They and their bots can come back at once.",
    reason: "optional",
    done: () => "The ban is lifted.",
  },
  rename: {
    label: "Rename",
    effect:
      "The old name is removed from their past matches too, and their dragons lose their names.",
    reason: "shown",
    done: ({ user }) => `They are now called ${user?.name}.`,
  },
  void_results: {
    label: "Void results",
    effect: "Everyone whom they beat in a rated match is refunded. This cannot be undone.",
    reason: "logged",
    danger: true,
    done: ({ changed = 0 }) => `Voided ${plural(changed, "match", "matches")}.`,
  },
  end_table: {
    label: "End the table",
    effect: "The match stops with no winner, and is not rated. This cannot be undone.",
    reason: "logged",
    danger: true,
    done: () => "The table has ended.",
  },
  void_match: {
    label: "Void the match",
    effect: "Its rating changes are taken back. This cannot be undone.",
    reason: "logged",
    danger: true,
    done: ({ changed = 0 }) => `Changed ${plural(changed, "rating")}.`,
  },
  rename_clan: {
    label: "Rename the clan",
    effect: "Its owner is told, and cannot take the old name again.",
    reason: "logged",
    done: ({ clan }) => `It is now called ${clan?.name}.`,
  },
  clear_clan: {
    label: "Clear its description",
    effect: "Its owner is told. Mute them as well to keep them from writing another.",
    reason: "logged",
    done: () => "The description is gone.",
  },
  close_clan: {
    label: "Close the clan",
    effect: "Its members are told, and its chat is deleted. This cannot be undone.",
    reason: "logged",
    danger: true,
    done: () => "The clan has closed.",
  },
  delete_clan_line: {
    label: "Delete",
    effect: "The message goes from the clan’s chat. The report keeps its copy.",
    reason: "logged",
    done: () => "The message is deleted.",
  },
  resolve: {
    label: "Resolve",
    effect: "The report is closed as dealt with.",
    reason: "optional",
    done: () => "The report is resolved.",
  },
  dismiss: {
    label: "Dismiss",
    effect: "The report is closed as needing no action.",
    reason: "optional",
    done: () => "The report is dismissed.",
  },
};

/** The arena's events, moves and endings in words. */

import type { Event, Move, Part, ShownArtifact } from "wyrmhall-client/games/dragon-arena";
import { list, plural, who, whose } from "../../table/kit";
import { ACTIONS, dragonOf, progressOf, sideOf, type View } from "./model";

const nameOf = (view: View, seat: number, dragon: number) =>
  dragonOf(view, seat, dragon)?.name ?? "a dragon";

const signed = (amount: number) => (amount < 0 ? `−${-amount}` : `+${amount}`);

/** What made a change other than the move alone would: " (Whetstone +1)". */
function reasons(parts: readonly Part[]): string {
  const special = parts.filter(({ source }) => source !== "move" && source !== "limit");
  const words = special.map(({ name, amount }) => `${name} ${signed(amount)}`);
  return words.length ? ` (${words.join(", ")})` : "";
}

/** A house bot's dragon in a duel, such as a wild one, needs no owner before its name. */
function standsAlone(view: View, seat: number): boolean {
  const { bot, stoodIn } = view.seats[seat] ?? {};
  const distinct = nameOf(view, 0, 0) !== nameOf(view, 1, 0);
  return view.board.team_size === 1 && !!bot && !stoodIn && distinct;
}

export function describeEvent(event: Event, view: View): string | undefined {
  if (event.kind === "sealed" || event.kind === "ended") return undefined;
  if (event.kind === "revealed") {
    const choices = event.choices.map(
      ({ action }, seat) => `${who(view, seat)} chose ${ACTIONS[action]}.`,
    );
    return `Round ${event.round}: ${choices.join(" ")}`;
  }
  const name = nameOf(view, event.seat, event.dragon);
  const dragon = standsAlone(view, event.seat) ? name : `${whose(view, event.seat)} ${name}`;
  switch (event.kind) {
    case "entered":
      return `${who(view, event.seat)} ${{ lead: "led with", swap: "swapped to", replacement: "sent in" }[event.cause]} ${name}.`;
    case "foiled":
      return `${dragon} ${event.attack === "claw" ? "blocked the claw" : "dodged the breath"}.`;
    case "hurt":
      return event.by === "strain"
        ? `${dragon} paid ${event.amount} health for ${list(event.parts.map((part) => part.name))}.`
        : `${dragon} lost ${event.amount} health to the ${event.by}${reasons(event.parts)}.`;
    case "healed":
      return `${dragon} regained ${event.amount} health${reasons(event.parts)}.`;
    case "embers": {
      // What a move always gains or spends is on its button, and would only crowd the log.
      const why = reasons(event.parts);
      return why ? `${dragon} now has ${plural(event.embers, "ember")}${why}.` : undefined;
    }
    case "fell":
      return `${dragon} was knocked out.`;
  }
}

export function describeMove(move: Move, view: View): string {
  if (!("dragon" in move))
    return move.action === "breath" ? "Use your breath" : ACTIONS[move.action];
  const verb = { pick: "Pick", swap: "Swap to", send: "Send in" }[move.action];
  return `${verb} ${nameOf(view, view.seat ?? 0, move.dragon)}`;
}

/** An artifact's text speaks to its owner, so anyone else reads "their" for "your". */
export function artifactWords({ gain, price }: Pick<ShownArtifact, "gain" | "price">, own = false) {
  const text = `${gain} ${price}`;
  return own ? text : text.replace(/\bYour/g, "Their").replace(/\byour/g, "their");
}

export function asking(view: View): string | undefined {
  const { phase, round, last_round, team_size } = view.board;
  const own = view.mode === "live" ? view.seat : null;
  if (own !== null && progressOf(view, own) === "sealed") return "Your choice is sealed";
  const asked = view.moves.length > 0;
  if (phase === "pick")
    return asked ? `Pick ${team_size} dragons in secret` : "The teams are being picked";
  if (phase === "replace") return asked ? "Send in your next dragon" : "The next dragon is coming";
  const when = round === last_round ? "The last round" : `Round ${round}`;
  return asked ? `${when}: choose in secret` : when;
}

/** What stands in place of the buttons while there are none. */
export function idleWords(view: View): string {
  return view.finished
    ? "The battle is over."
    : `${who(view, 1 - (view.seat ?? 0))} is choosing the next dragon.`;
}

export function describeEnd(reason: string, view: View): string | undefined {
  const bothOut = [0, 1].every((seat) => !sideOf(view, seat).left);
  const how = bothOut ? "The last two dragons fell together" : "The last round was fought";
  return {
    knockout:
      view.board.team_size > 1 ? "A whole team was knocked out." : "The duel ended in a knockout.",
    health: `${how}, and the side with more health won.`,
    embers: `${how}. Health was level, so the side with more embers won.`,
    draw: `${how}, with health and embers level.`,
  }[reason];
}

/** The totals that settled a battle which no knockout did. */
export function breakdown(seat: number, { history }: View): string | undefined {
  const ended = history.findLast((event) => event.kind === "ended");
  if (!ended || ended.reason === "knockout") return undefined;
  const health = `Total health ${String(ended.health[seat]).replace("-", "−")}`;
  return ended.reason === "health"
    ? health
    : `${health}, with ${plural(ended.embers[seat] ?? 0, "ember")}`;
}

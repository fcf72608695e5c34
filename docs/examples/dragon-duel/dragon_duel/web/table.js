/** Dragon Duel's table. It knows no rules: whatever can be chosen comes from `view.moves`. */

import { card, h, piece, tokens } from "./pieces.js";
import { describeEvent, describeMove, targetOf } from "./words.js";

export * from "./words.js";
export const version = 1;

export function mount(root, { play }) {
  let view;
  /** The part of a move that the player has chosen so far, such as `{ action, dragon }`. */
  let chosen = {};
  /** The latest play or attack, which the middle of the table shows. */
  let latest;

  const movesWith = (part) =>
    view.moves.filter((move) => Object.keys(part).every((key) => move[key] === part[key]));

  /** Makes a piece a button, if some legal move has this part. Choosing it again goes `back`. */
  function choice(verb, part, back = {}) {
    if (!movesWith(part).length) return undefined;
    const isChosen = Object.keys(part).every((key) => chosen[key] === part[key]);
    function choose() {
      chosen = isChosen ? back : part;
      draw();
    }
    return { verb, chosen: isChosen, choose };
  }

  function target(enemy, defender) {
    if (chosen.action !== "attack") return undefined;
    const attack = { action: "attack", dragon: chosen.dragon };
    return choice("Aim at", { ...attack, enemy, defender }, attack);
  }

  /** Equal dragons are the same move, so only the first of them is shown as chosen. */
  function cards(values, choiceOf, arrived) {
    return values.map((value, index) => {
      const offered = choiceOf(value);
      const chosen = offered?.chosen && values.indexOf(value) === index;
      const classes = [value === arrived && index === values.length - 1 && "duel-arrives"];
      return card(value, { choice: offered && { ...offered, chosen }, classes });
    });
  }

  function lair(seat, animate) {
    const { dragons } = view.board.players[seat];
    const open = target(seat, undefined);
    if (open) return piece("the empty lair", ["duel-lair duel-open"], open, "Empty lair");
    const arrived = animate && latest?.kind === "played" && latest.seat === seat && latest.dragon;
    const choiceOf = (dragon) =>
      seat === view.seat
        ? choice("Attack with", { action: "attack", dragon })
        : target(seat, dragon);
    const places = [0, 1, 2].slice(dragons.length).map(() => h("span", { class: "duel-place" }));
    const attributes = { class: "duel-lair", role: "group", "aria-label": "Lair" };
    return h("div", attributes, cards(dragons, choiceOf, arrived), places);
  }

  function side({ index, name, color, toMove }, animate) {
    const player = view.board.players[index];
    const hand = index === view.seat ? undefined : view.hands[index]?.hand;
    const pile = (label, count) => h("span", {}, `${label} `, h("b", {}, count));
    const element = h(
      "section",
      { class: ["duel-side", toMove && "duel-to-move"], "aria-label": `${name}’s side` },
      h(
        "div",
        { class: "duel-player" },
        h("wyrmhall-seat", { seat: index }),
        tokens(player.tokens, view.board.goal),
        h("p", { class: "duel-piles" }, pile("Hand", player.hand), pile("Deck", player.deck)),
      ),
      lair(index, animate),
      hand &&
        h(
          "ul",
          { class: "duel-shown", "aria-label": "Hand" },
          hand.map((value) => h("li", {}, value)),
        ),
    );
    element.style.setProperty("--duel-color", color);
    return element;
  }

  /** The attack that is being chosen, or else what happened last. */
  function middle(animate) {
    const aiming = chosen.action === "attack";
    const { dragon, defender, outcome } = (aiming ? chosen : latest) ?? {};
    let text = view.finished ? "The duel is over." : `Race to ${view.board.goal} tokens.`;
    if (latest) text = describeEvent(latest, view);
    if (aiming) {
      const aimed = "enemy" in chosen;
      text = aimed ? `Your ${dragon} against ${targetOf(chosen, view)}` : "Choose its target.";
    }
    const fighter = (value, fell) => card(value, { classes: [fell && "duel-fallen"] });
    const players = Object.values(view.board.players);
    const ending = players.some(({ tokens, deck }) => tokens >= view.board.goal || !deck);
    return h(
      "div",
      { class: ["duel-middle", animate && outcome && "duel-clash"] },
      (aiming || outcome) &&
        h(
          "div",
          { class: "duel-fighters", "aria-hidden": true },
          fighter(dragon, outcome && outcome !== "won"),
          defender && fighter(defender, outcome && outcome !== "lost"),
        ),
      !aiming && !latest && h("span", { class: "duel-coin" }),
      h("p", {}, text),
      ending && !view.finished && h("span", { class: "badge gold" }, "Last round"),
    );
  }

  function button(move, label, primary) {
    const classes = ["button", primary && "primary", move === view.hint && "hinted"];
    return h("button", { type: "button", class: classes, onclick: () => play(move) }, label);
  }

  function buttons() {
    const [end] = movesWith({ action: "end_turn" });
    const complete = chosen.action === "play" || "enemy" in chosen;
    const label = (move) => {
      if (move.action === "play") return describeMove(move, view);
      return move.boost ? "Pay 1 for +3" : "Attack";
    };
    const offered = complete ? movesWith(chosen) : [];
    return [
      ...offered.map((move) => button(move, label(move), !move.boost)),
      end && button(end, "End turn"),
    ];
  }

  function dock() {
    const { hand } = view.hands[view.seat];
    const held = cards(hand, (dragon) => choice("Choose", { action: "play", dragon }));
    return h(
      "div",
      { class: "dock duel-dock" },
      h("div", { class: "duel-hand", role: "group", "aria-label": "Hand", tabindex: 0 }, held),
      view.mode === "live" && !view.finished && h("div", { class: "duel-buttons" }, buttons()),
    );
  }

  function draw(animate = false) {
    const near = view.seat ?? 0;
    const rivals = [...view.seats.slice(near + 1), ...view.seats.slice(0, near)];
    const scrolled = root.querySelector(".duel-hand")?.scrollLeft;
    const seated = view.hands[view.seat];
    root.replaceChildren(
      h(
        "div",
        { class: ["duel", `duel-of-${view.seats.length}`, seated && "duel-seated"] },
        h(
          "div",
          { class: "duel-rivals" },
          rivals.map((seat) => side(seat, animate)),
        ),
        middle(animate),
        side(view.seats[near], animate),
        seated && dock(),
      ),
    );
    root.querySelector(".duel-hand")?.scrollTo(scrolled ?? 0, 0);
  }

  return {
    update(next) {
      const moved = next.seq !== view?.seq;
      const hinted = next.hint && !view?.hint;
      view = next;
      if (moved) latest = view.events.findLast((event) => event.kind !== "drew");
      if ((moved && view.events.length) || !movesWith(chosen).length) chosen = {};
      if (hinted) {
        const { boost, ...part } = view.hint;
        chosen = part.action === "end_turn" ? {} : part;
      }
      draw(moved);
    },
  };
}

/** The table's small parts. */

import { nameOf, portrait } from "./art.js";

/** A power as a sign for small cards, and in words. The server applies it: this only prints it. */
const POWERS = {
  1: ["★", "Beats a 10"],
  2: ["+", "Draws one"],
  3: ["+", "Draws one"],
  4: ["+2", "Defends +2"],
  5: ["+2", "Defends +2"],
};

/** An element. Strings among its children become text, so a player's name is safe there. */
export function h(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "onclick") element.onclick = value;
    else if (name === "class") element.className = [value].flat().filter(Boolean).join(" ");
    else if (value !== undefined) element.setAttribute(name, value);
  }
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

/** With `choice` it is a button, whose label starts with the choice's verb. */
export function card(value, { choice, classes = [] } = {}) {
  const [sign, power] = POWERS[value] ?? [];
  const label = [`${value} ${nameOf(value)}`, power].filter(Boolean).join(", ");
  const picture = h("span", { class: "duel-picture" });
  picture.innerHTML = portrait(value);
  return piece(
    label,
    ["duel-card", power && "duel-gifted", ...classes],
    choice,
    picture,
    h("b", { class: "duel-value" }, value),
    sign && h("span", { class: ["duel-sign", value > 3 && "duel-shield"], "data-sign": sign }),
    h("span", { class: "duel-caption" }, " ", h("b", {}, nameOf(value)), " ", power),
  );
}

/** A picture, or a button if it has a `choice`: `{ verb, chosen, choose }`. */
export function piece(label, classes, choice, ...children) {
  if (!choice) return h("span", { class: classes, role: "img", "aria-label": label }, ...children);
  const attributes = {
    type: "button",
    class: [...classes, choice.chosen ? "selected" : "playable"],
    "aria-label": `${choice.verb} ${label}`,
    "aria-pressed": choice.chosen,
    onclick: choice.choose,
  };
  return h("button", attributes, ...children);
}

/** A player's tokens, on a track that ends at the goal. */
export function tokens(count, goal) {
  const track = h("span", { class: "duel-track" });
  track.style.setProperty("--duel-share", `${Math.min(100, (100 * count) / goal)}%`);
  const figure = h("span", {}, h("b", {}, count), `/${goal}`);
  const coin = h("span", { class: "duel-coin" });
  return piece(`${count} of ${goal} tokens`, ["duel-tokens"], undefined, coin, figure, track);
}

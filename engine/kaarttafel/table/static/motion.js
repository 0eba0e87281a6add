// Cards that glide, and a small celebration. Neither happens for a reader who asked for less motion.

import { RED, pip } from "./artwork.js";
import { drawing, el, findAll } from "./dom.js";

const LAID = ".kt-laid > .kt-card";

export function calm() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * Call before a redraw, and call the result after it: cards that are new on the cloth glide to their places.
 * @param {HTMLElement} element
 */
export function prepareGlide(element) {
  if (calm() || !element.querySelector(".kt-felt")) return () => {};
  const before = new Set(element.querySelectorAll(LAID));
  const held = findAll(element, "[data-card]").map((card) => ({ card, box: card.getBoundingClientRect() }));
  const mover = element.querySelector(".kt-seat[data-turn]")?.getBoundingClientRect();
  return () => {
    const fresh = findAll(element, LAID).filter((node) => !before.has(node));
    fresh.forEach((node, at) => {
      const to = node.getBoundingClientRect();
      const fromHand = held.find(({ card }) => !card.isConnected && card.dataset.card === node.dataset.shown)?.box;
      const from = fromHand ?? (node.closest(".kt-pile") && mover) ?? { x: to.x + 24, y: to.y - 24, width: to.width };
      const [x, y] = [from.x + from.width / 2 - to.x - to.width / 2, from.y - to.y];
      const start = { transform: `translate(${x}px, ${y}px) rotate(-8deg)`, opacity: fromHand ? 1 : 0 };
      /** @type {KeyframeAnimationOptions} */
      const timing = {
        duration: 320,
        delay: Math.min(at, 6) * 35,
        easing: "cubic-bezier(.2,.8,.3,1)",
        fill: "backwards",
      };
      node.animate([start, { transform: "none", opacity: 1 }], timing);
    });
  };
}

/** @param {HTMLElement} element */
export function celebrate(element) {
  if (calm()) return;
  const shower = el("div.kt-shower", { "aria-hidden": "true" });
  element.append(shower);
  const flights = Array.from({ length: 28 }, (_, at) => {
    const colour = [RED, "#ffd45e", "#fffdf7"][at % 3];
    const piece = drawing("kt-piece", "-11 -11 22 22", `<g fill="${colour}">${pip("CDHS"[at % 4], 0, 0, 20)}</g>`);
    shower.append(piece);
    const [x, y] = [(Math.random() - 0.5) * shower.clientWidth, -30 - Math.random() * 110];
    const path = [
      { transform: "scale(.3)", easing: "ease-out" },
      { transform: `translate(${x * 0.7}px, ${y}px) rotate(${x}deg)`, opacity: 1, offset: 0.4, easing: "ease-in" },
      { transform: `translate(${x}px, 130px) rotate(${2 * x}deg)`, opacity: 0 },
    ];
    return piece.animate(path, { duration: 1100 + Math.random() * 500, fill: "forwards" }).finished;
  });
  Promise.allSettled(flights).then(() => shower.remove());
}

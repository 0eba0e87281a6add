// The green cloth: seats around it, piles in the middle.

import { cardParts, spokenName } from "./cards.js";
import { el } from "./dom.js";
import { keyedCards } from "./hand.js";

/** @import { Surface } from "./surface.js" */
/** @import { Card, Felt, Pile, Seat, Words } from "./view.js" */

const MOST_BACKS = 9;
const ROOM_FOR_A_RING = 560;

/** @param {Card[]} cards @param {Words} words */
function laidOut(cards, words, kind = "kt-laid") {
  const drawn = keyedCards(cards).map(([key, card]) =>
    el(
      "span.kt-card",
      {
        key,
        role: "img",
        "aria-label": spokenName(card, words),
        "data-shown": card.card,
        "data-marked": !!card.marked,
      },
      cardParts(card),
    ),
  );
  return el(`div.${kind}`, { style: `--count:${cards.length}` }, drawn);
}

/** @param {number} held */
function fan(held) {
  const count = Math.min(held, MOST_BACKS);
  const backs = Array.from({ length: count }, (_, at) => el("span.kt-back", { style: `--at:${at - (count - 1) / 2}` }));
  return el("div.kt-fan", { "aria-hidden": "true" }, backs, held > 0 && el("span.kt-count", {}, String(held)));
}

/** Words on one line, which get smaller where the seat is narrow. @param {string} kind @param {string} text */
function label(kind, text) {
  return el(`span.${kind}`, { title: text, style: `--letters:${text.length}` }, text);
}

/** @param {Seat} seat @param {Words} words */
function drawSeat(seat, words) {
  return el(
    "div.kt-seat",
    {
      role: "group",
      "aria-label": seat.name,
      "data-turn": Boolean(seat.turn),
      "data-out": seat.out,
      "data-away": seat.away,
      "data-you": seat.you,
    },
    el("div.kt-holds", {}, seat.held > 0 && fan(seat.held), seat.shown.length > 0 && laidOut(seat.shown, words)),
    el(
      "div.kt-plate",
      {},
      el("span.kt-name", { title: seat.name }, seat.name),
      seat.held > 0 && el("span.kt-unseen", {}, `${seat.held} ${seat.held === 1 ? words.card : words.cards}`),
      seat.title && label("kt-title", seat.title),
      seat.facts.length > 0 &&
        el(
          "span.kt-facts",
          {},
          seat.facts.map((fact) => el("span", {}, `${fact} `)),
        ),
    ),
    el(
      "div.kt-tags",
      {},
      seat.turn && el("span.kt-turn", { title: seat.turn }, el("span", {}, seat.turn)),
      seat.badge && label("kt-badge", seat.badge),
    ),
  );
}

/** @param {Pile} pile @param {Words} words */
function drawPile(pile, words) {
  const under = pile.under.length > 0 && laidOut(pile.under.slice(-6), words, "kt-under");
  if (under) under.setAttribute("aria-hidden", "true");
  return el(
    "div.kt-pile",
    { role: "group", "aria-label": pile.label || null },
    el("div.kt-stack", {}, under, pile.shown.length ? laidOut(pile.shown, words) : el("div.kt-empty")),
    el("div.kt-caption", { "aria-hidden": "true" }, pile.label),
  );
}

/**
 * Seats have a fixed width, in rows of equal length, so that nobody changes places when a hand grows.
 * @param {number} count
 * @param {number} room
 * @param {boolean} shows
 */
function seating(count, room, shows) {
  const wide = room >= ROOM_FOR_A_RING;
  const fitting = Math.max(3, Math.floor(room / (wide ? 104 : 76)));
  const mostPerSide = !wide || count < 3 ? 0 : shows ? 2 : 4;
  const perSide = Math.min(mostPerSide, Math.max(count < 8 ? 1 : 2, Math.ceil((count - fitting) / 2)));
  const far = count - 2 * perSide;
  const columns = Math.ceil(far / Math.ceil(far / fitting)) || 1;
  return { perSide, columns, crowded: columns > (wide ? 4 : 3) };
}

/** @param {Felt} block @param {Surface} surface */
export function drawFelt(block, { words, room }) {
  const you = block.seats.findIndex((seat) => seat.you);
  const others = [...block.seats.slice(you + 1), ...block.seats.slice(0, Math.max(you, 0))];
  if (block.clockwise === false) others.reverse();
  const shows = others.some((seat) => seat.shown.length);
  const { perSide, columns, crowded } = seating(others.length, room, shows);
  /** @param {string} place @param {Seat[]} seats */
  const row = (place, seats) =>
    seats.length > 0 &&
    el(
      `div.kt-${place}.kt-seats`,
      {},
      seats.map((seat) => drawSeat(seat, words)),
    );
  return el(
    "div.kt-felt",
    {
      style: `--seats:${columns}`,
      "data-crowded": crowded,
      "data-shows": shows,
      "data-ring": perSide > 0,
      "data-steady": true,
    },
    row("left", others.slice(0, perSide)),
    row("far", others.slice(perSide, others.length - perSide)),
    row("right", others.slice(others.length - perSide)),
    el(
      "div.kt-middle",
      {},
      block.piles.length > 0 &&
        el(
          "div.kt-piles",
          {},
          block.piles.map((pile) => drawPile(pile, words)),
        ),
      block.badges.length > 0 &&
        el(
          "div.kt-states",
          {},
          block.badges.map((badge) => el("span.kt-state", {}, badge)),
        ),
    ),
    row("near", you < 0 ? [] : [block.seats[you]]),
  );
}

// One painter for each kind of block in `blocks.py`.

import { drawBars } from "./bars.js";
import { drawChart } from "./chart.js";
import { el } from "./dom.js";
import { drawFelt } from "./felt.js";
import { drawField } from "./fields.js";
import { drawHand } from "./hand.js";
import { drawLink } from "./sharing.js";

/** @import { Surface } from "./surface.js" */
/** @import { Block, Button, Fold, Grid, Panel, Tiles } from "./view.js" */

const FIGURE = /^[−+±-]?\d[\d.,]*\s?%?(\n.*)?$|^[–—-]?$/;

/** @param {Button} button @param {Surface} surface @param {boolean} small */
export function drawButton(button, surface, small) {
  // `aria-disabled`, unlike `disabled`, lets the button keep the focus while the others play.
  return el(
    "button.kt-button",
    {
      key: button.action,
      type: "button",
      "data-action": button.action,
      "data-primary": button.primary,
      "data-guarded": button.guarded,
      "aria-disabled": !button.enabled && "true",
      onclick: (event) => button.enabled && surface.press(button, event.detail > 1, small),
    },
    button.label,
  );
}

/** @param {Grid} block */
function drawGrid({ caption, head, rows }) {
  const figures = (rows[0] ?? []).map((_, at) => at > 0 && rows.every((row) => FIGURE.test(row[at] ?? "")));
  /** @param {string} tag @param {string} text @param {number} at @param {string} [scope] */
  const cell = (tag, text, at, scope) => {
    const [first, ...small] = text.split("\n");
    return el(tag, { scope, "data-figure": figures[at] }, first, small.length > 0 && [" ", el("small", {}, small)]);
  };
  /** @param {string[]} row */
  const line = (row) => row.map((text, at) => (at || !text ? cell("td", text, at) : cell("th", text, at, "row")));
  const top = el(
    "tr",
    {},
    head.map((text, at) => cell(text ? "th" : "td", text, at)),
  );
  const body = el(
    "tbody",
    {},
    rows.map((row) => el("tr", {}, line(row))),
  );
  const table = el("table", {}, caption && el("caption", {}, caption), head.length > 0 && el("thead", {}, top), body);
  return el("div.kt-grid", { tabindex: 0, role: "group", "aria-label": caption || null }, table);
}

/** @param {Tiles} block */
function drawTiles({ tiles }) {
  const drawn = tiles.map(({ label, figure, note, tone }) =>
    el(
      "div.kt-tile",
      { "data-tone": tone },
      el("div.kt-label", {}, label),
      el("div.kt-figure", {}, figure),
      note && el("div.kt-about", {}, note),
    ),
  );
  return el("div.kt-tiles", {}, drawn);
}

/** @param {Fold} block @param {Surface} surface */
function drawFold(block, surface) {
  /** @param {{ currentTarget: HTMLElement }} event */
  const onclick = ({ currentTarget }) => surface.unfolded.set(block.name, !currentTarget.closest("details")?.open);
  return el(
    "details.kt-fold",
    {
      key: block.name,
      "data-fold": block.name,
      open: surface.unfolded.get(block.name) ?? block.open,
      ontoggle: ({ target }) => target.open && surface.showNewestLines(target),
    },
    el("summary", { onclick }, block.label),
    el("div.kt-blocks", {}, surface.paint(block.blocks)),
  );
}

/**
 * A card with other words is another card, and is turned up anew.
 * @param {Panel} block
 */
function panelKey(block) {
  return block.style === "card" ? JSON.stringify(block.blocks) : block.style;
}

/** @type {{ [Kind in Block["type"]]: (block: Extract<Block, { type: Kind }>, surface: Surface) => HTMLElement }} */
export const PAINTERS = {
  felt: drawFelt,
  hand: drawHand,
  field: drawField,
  link: drawLink,
  grid: drawGrid,
  tiles: drawTiles,
  chart: drawChart,
  bars: drawBars,
  fold: drawFold,
  status: () => el("div.kt-voice", { sealed: true, tabindex: -1, "data-steady": true }),
  buttons: (block, surface) =>
    el(
      "div.kt-buttons",
      { key: String(block.small), "data-small": block.small },
      block.buttons.map((button) => drawButton(button, surface, block.small)),
    ),
  heading: (block) => el("div.kt-heading", { role: "heading", "aria-level": 2 }, block.text),
  text: (block) =>
    el("p.kt-text", { "data-tone": block.tone }, block.lead && [el("strong", {}, block.lead), " "], block.text),
  lines: (block) =>
    el(
      "ul.kt-lines",
      { "data-log": block.log, tabindex: block.log && 0 },
      block.items.map((item) => el("li", {}, item)),
    ),
  panel: (block, surface) =>
    el("div.kt-panel.kt-blocks", { key: panelKey(block), "data-style": block.style }, surface.paint(block.blocks)),
};

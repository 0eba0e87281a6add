// A bar chart of plain elements, so that it is read aloud as a list and its text keeps its size.

import { el } from "./dom.js";

/** @import { Bar, Bars } from "./view.js" */

/** @param {Bar} bar */
function drawBar({ label, share, figure, note, tone, interval }) {
  const whisker = interval && el("span.kt-whisker", { style: `--low:${interval[0]};--high:${interval[1]}` });
  return el(
    "li",
    { "data-tone": tone, "data-empty": share === 0, style: `--share:${share}` },
    el("span.kt-bar-label", {}, label),
    " ",
    el("span.kt-bar-figure", {}, figure),
    el("span.kt-bar-length", { "aria-hidden": "true" }, whisker),
    note && [" ", el("small", {}, note)],
  );
}

/** @param {Bars} block */
export function drawBars({ caption, bars, line, upright }) {
  const mark = line && el("div.kt-bars-line", { style: `--at:${line.value}` }, el("span", {}, line.label));
  return el(
    "figure.kt-bars",
    { "data-upright": upright },
    caption && el("figcaption", {}, caption),
    el("div.kt-bars-field", {}, el("ol", {}, bars.map(drawBar)), mark),
  );
}

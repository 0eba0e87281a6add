// The results of a report, the same in every host: verdict, progress, blocks and charts, tools, and an example table.

import { el, findAll, patchChildren } from "../../table/static/dom.js";
import { copyText, linkFragment } from "../../table/static/sharing.js";
import { everyBlock } from "../../table/static/surface.js";
import { mount } from "../../table/static/table.js";
import { wordsIn } from "../../table/static/words.js";
import { Editable } from "./editable.js";
import { Plot } from "./plot.js";

/** @import { Child } from "../../table/static/elements.js" */
/** @import { Block } from "../../table/static/view.js" */
/** @import { Details, Part, PlotBlock, Result, ResultsOptions, Status } from "./report.js" */

// On a phone, a verdict of up to this many letters stays in view while the reader is among the controls.
const BRIEF_VERDICT = 180;
const COPIED_MS = 2000;

/** The name and the rule code of the group that this browser keeps. A report only reads it. */
export function browserGroup() {
  const classCode = new URLSearchParams(location.search).get("class")?.trim().toUpperCase();
  try {
    const { code, name } = JSON.parse(localStorage[`kaarttafel.group${classCode ? `.${classCode}` : ""}`]).state;
    return typeof code === "string" ? { code, name: String(name ?? "") } : undefined;
  } catch {
    return undefined;
  }
}

/** The title is ordinary text above the drawing, so that it wraps on a phone. @param {PlotBlock} block */
function drawPlot({ title, alt, basis, height }) {
  const node = el("div.kt-plot", { sealed: true });
  return el(
    "figure.kt-graph",
    {},
    el("figcaption", {}, title),
    el("div.kt-canvas", { role: "img", "aria-label": alt, style: `height: ${height}px` }, node),
    basis && el("p.kt-text", { "data-tone": "quiet" }, basis),
  );
}

export class Results {
  /** @type {Result | null} */
  result = null;
  /** @type {Status} */
  status = { running: true, stale: false, stopped: false, progress: 0, query: "" };
  /** Whether the reader has changed something that the host has not yet confirmed. */
  unconfirmed = false;
  /** What stands above the verdict while something is wrong, and whether that ends the work. */
  trouble = { words: /** @type {Child} */ (""), failed: false };
  /** Where a copied link leads. It is empty where there is no such page. */
  address = "";
  /** Whether the host can only show this result. */
  frozen = false;
  copied = false;
  /** Whether the reader has unfolded what a phone folds away. */
  isUnfolded = false;
  /** @type {Map<HTMLElement, Plot>} */
  plots = new Map();
  example = { key: "null", end: () => {} };
  listening = new AbortController();

  /** @param {ResultsOptions} options */
  constructor(options) {
    this.options = options;
    this.act = options.act;
    this.words = wordsIn(options.lang);
    const [head, body, foot] = [el("div.kt-head"), el("div.kt-report"), el("div.kt-foot")];
    this.parts = { head, body, foot, example: el("div.kt-example") };
    this.element = el("div.kt-results", {}, Object.values(this.parts));
    this.blocks = new Editable(body, {
      ...options,
      act: (action) => this.act(action),
      painters: { plot: drawPlot, details: (/** @type {Details} */ block) => this.drawDetails(block) },
      onRedraw: () => this.drawPlots(),
    });
    // A link that differs from this page only in its fragment loads no new page by itself.
    const { signal } = this.listening;
    if (options.hasLink) addEventListener("hashchange", () => linkFragment() && location.reload(), { signal });
  }

  /** Call this once `element` is in the page. @param {Result | null} result @param {Partial<Status>} status */
  show(result, status = {}) {
    const isNew = result !== this.result;
    this.result = result;
    this.update(status);
    if (!isNew) return;
    this.blocks.surface.width = this.blocks.surface.body.clientWidth;
    this.blocks.show(result?.blocks ?? []);
    this.layExample();
  }

  /** @param {Partial<Status>} status */
  update(status = {}) {
    const before = this.status.query;
    const { query } = Object.assign(this.status, status);
    // A bare link stays bare until something changes. People's names always move from the query to the fragment.
    if (this.options.hasLink && query !== before && (before || query.includes("#")))
      history.replaceState(history.state, "", query);
    this.element.toggleAttribute("data-stale", this.status.stale || this.unconfirmed);
    patchChildren(this.parts.head, [this.drawVerdict(), this.drawProgress()]);
    patchChildren(this.parts.foot, [el("p.kt-summary", {}, this.result?.summary), this.drawTools()]);
  }

  /** @param {Child} words @param {boolean} failed */
  warn(words, failed = false) {
    this.trouble = { words, failed };
    this.update();
  }

  drawVerdict() {
    const { result, status, trouble } = this;
    const isRunning = (status.running || this.unconfirmed) && !trouble.failed;
    const state = isRunning ? "running" : trouble.failed || !result || result.tone === "bad" ? "failed" : "done";
    const verdict = result?.verdict ?? (status.stopped ? this.words.no_result : "");
    // `aria-busy` has a screen reader wait for the last estimate.
    const marks = { role: "status", "aria-atomic": "true", "aria-busy": String(isRunning), "data-verdict": state };
    return el(
      "div.kt-verdict",
      { "data-brief": verdict.length <= BRIEF_VERDICT && !this.frozen },
      el("div.kt-trouble", { role: "alert" }, trouble.words && el("p.kt-text", { "data-tone": "hint" }, trouble.words)),
      el("div.kt-status", { ...marks, "data-tone": result?.tone ?? "plain" }, verdict),
    );
  }

  /** The style sheet does the folding, so that a wide screen and paper show everything. @param {Details} block */
  drawDetails({ label }) {
    const onclick = () => {
      this.isUnfolded = !this.isUnfolded;
      this.blocks.draw();
    };
    return el(
      "button.kt-details.kt-button",
      { type: "button", "aria-expanded": String(this.isUnfolded), onclick },
      label,
    );
  }

  drawProgress() {
    const { running, stale, stopped, progress } = this.status;
    const { words } = this;
    return el(
      "div.kt-progress",
      { "data-idle": this.trouble.failed || !(running || stopped), "data-small": true },
      el("span", {}, stopped ? words.stopped : words.working),
      el("div.kt-bar", { style: `--done: ${stale ? 0 : Math.round(100 * progress)}%` }),
      stopped ? this.tool("run", words.resume) : this.tool("stop", words.stop),
    );
  }

  drawTools() {
    const { result, words, address, frozen } = this;
    const canSave = Boolean(result?.has_figures) && !this.status.stale;
    const copy = this.copied ? words.copied : words.copy;
    return el(
      "div.kt-buttons.kt-tools",
      { "data-small": true },
      !frozen && this.tool("download", words.csv, canSave),
      !frozen && result?.raw_label && this.tool("download_raw", result.raw_label, canSave),
      !frozen && address && this.tool("copy", copy, true, () => this.copyLink()),
      (frozen || address) && this.tool("print", words.print, true, () => print()),
      !frozen && this.tool("reset", words.reset),
    );
  }

  /** @param {string} action @param {string} label @param {() => unknown} [press] */
  tool(action, label, enabled = true, press) {
    const send = async () => {
      const { error } = await this.act({ action });
      if (error) this.warn(error);
    };
    const marks = { "aria-disabled": !enabled && "true", "aria-live": action === "copy" && "polite" };
    // Stop and Run again are one button, which keeps the focus.
    const key = action === "run" ? "stop" : action;
    const onclick = () => enabled && (press ?? send)();
    return el("button.kt-button", { key, type: "button", "data-action": action, ...marks, onclick }, label);
  }

  async copyLink() {
    const link = new URL(this.status.query, this.address).href;
    if (!(await copyText(link))) return void prompt(this.words.copy_yourself, link);
    /** @param {boolean} copied */
    const say = (copied) => {
      this.copied = copied;
      this.update();
    };
    say(true);
    setTimeout(() => say(false), COPIED_MS);
  }

  drawPlots() {
    const nodes = findAll(this.parts.body, ".kt-plot");
    const parts = /** @type {Part[]} */ (everyBlock(/** @type {Block[]} */ (this.result?.blocks ?? [])));
    for (const [node, plot] of this.plots) if (!nodes.includes(node) && this.plots.delete(node)) plot.close();
    for (const [at, { traces, layout }] of parts.filter((part) => part.type === "plot").entries()) {
      const plot = this.plots.get(nodes[at]) ?? new Plot(nodes[at], this.options.lang, this.options.findPlotly);
      this.plots.set(nodes[at], plot);
      plot.show({ data: traces, layout });
    }
  }

  layExample() {
    const example = this.result?.example ?? null;
    if (JSON.stringify(example) === this.example.key) return;
    this.example.end();
    this.example = { key: JSON.stringify(example), end: () => {} };
    if (!example) return this.parts.example.replaceChildren();
    const { lang, root, sendToTable: send } = this.options;
    const [table, { heading, ...request }] = [el("div"), example];
    this.parts.example.replaceChildren(el("div.kt-heading", { role: "heading", "aria-level": 2 }, heading), table);
    // Of the page's address, only the class is about this table.
    const classCode = new URLSearchParams(this.status.query.split("#")[0]).get("class");
    const search = classCode ? String(new URLSearchParams({ class: classCode })) : "";
    this.example.end = mount(table, { request: { ...request, lang }, send, root, search });
  }

  close() {
    this.listening.abort();
    this.example.end();
    this.blocks.close();
    for (const plot of this.plots.values()) plot.close();
  }
}

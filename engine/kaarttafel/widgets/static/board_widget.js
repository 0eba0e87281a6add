// A dashboard's controls and results. The kernel composes them; this draws them and keeps the address up to date.

import { drawButton } from "../../table/static/blocks.js";
import { el } from "../../table/static/dom.js";
import { copyButton, saveFile } from "../../table/static/sharing.js";
import { Surface, everyBlock } from "../../table/static/surface.js";
import { Plot, drawChart } from "./plot.js";

const ROOM_FOR_A_SIDEBAR = 860;
const SIDEBAR = 344;
const BRIEF_VERDICT = 130;

function progressBar({ text, share }) {
  const bar = el("progress", { "aria-label": text });
  if (share > 0) bar.value = share;
  return bar;
}

const BOARD_PAINTERS = {
  chart: drawChart,
  masthead: (block) =>
    el(
      "div.kt-masthead",
      {},
      el("h1", {}, block.title),
      block.other && el("a", { href: block.other.address, lang: block.other.lang }, block.other.label),
      block.intro && el("p.kt-text", { "data-tone": "plain" }, block.intro),
    ),
  desk: ({ blocks: [controls, results] }, surface) => {
    const wide = surface.width >= ROOM_FOR_A_SIDEBAR;
    const side = el(
      "div.kt-controls.kt-blocks",
      { role: "group", "aria-label": controls.label },
      surface.paint(controls.blocks),
    );
    surface.room = surface.width - (wide ? SIDEBAR : 0);
    const main = el("div.kt-results.kt-blocks", { "data-stale": results.stale }, surface.paint(results.blocks));
    return el("div.kt-desk", { "data-wide": wide }, side, main);
  },
  tiles: (block) =>
    el(
      "div.kt-tiles",
      {},
      block.tiles.map(({ label, figure, note, tone }) =>
        el(
          "div.kt-tile",
          { "data-tone": tone },
          el("div.kt-label", {}, label),
          el("div.kt-figure", {}, figure),
          note && el("div.kt-about", {}, note),
        ),
      ),
    ),
  tools: (block, surface) => {
    const address = () => new URL(location.search, block.address || location.href).href;
    const buttons = block.buttons.map((button) => drawButton(button, surface, true));
    return el(
      "div.kt-tools.kt-buttons",
      { "data-small": true },
      block.copy && copyButton(block.copy, address, surface),
      buttons,
    );
  },
  progress: (block, surface) =>
    el(
      "div.kt-progress",
      { "data-running": block.running },
      el("span", {}, block.text),
      block.running && progressBar(block),
      block.button && drawButton(block.button, surface, true),
    ),
  summary: (block) => el("p.kt-summary", {}, block.text),
};

class BoardView {
  plots = new Map();
  id = Math.random().toString(36);
  turn = 0;

  constructor(model, element) {
    this.model = model;
    const { lang, root } = model.get("page");
    this.lang = lang;
    this.surface = new Surface(element, {
      lang,
      root,
      painters: BOARD_PAINTERS,
      onPress: (button) => this.tell({ type: button.action, ...button.args }),
      onChange: () => this.tell({ type: "change" }),
      onRedraw: () => this.drawPlots(),
    });
    model.on("change:page", () => this.show());
    model.on("msg:custom", (message, buffers) => this.hear(message, buffers));
    this.show();
    // What the kernel worked out while this page was connecting may have passed it by.
    model.send({ type: "hello" });
  }

  tell(action) {
    this.sent = { turn: `${this.id} ${++this.turn}`, drafts: [...this.surface.drafts] };
    const fields = Object.fromEntries(this.sent.drafts.map(([name, { value }]) => [name, String(value)]));
    this.model.send({ ...action, fields, turn: this.sent.turn });
  }

  hear(message, buffers) {
    if (message.download && message.turn.startsWith(this.id)) saveFile(message.download);
    if (message.plotly) this.gotPlotly?.(URL.createObjectURL(new Blob(buffers, { type: "text/javascript" })));
  }

  /** Without our server, the kernel sends the copy of Plotly that is in its Python package. */
  findPlotly() {
    const { plotly } = this.model.get("page");
    if (plotly) return plotly;
    this.model.send({ type: "plotly" });
    return new Promise((resolve) => (this.gotPlotly = resolve));
  }

  show() {
    const page = this.model.get("page");
    if (this.sent && page.turn === this.sent.turn) this.surface.forget(this.sent.drafts);
    // A screen reader waits for the last estimate, and is not read each one on the way.
    this.surface.status.setAttribute("aria-busy", String(Boolean(page.running)));
    if (this.surface.status.textContent !== page.status.text) this.surface.say(page.status.text, page.status.tone);
    this.surface.status.dataset.tone = page.status.tone;
    this.surface.element.toggleAttribute("data-brief", page.status.text.length <= BRIEF_VERDICT);
    this.surface.element.toggleAttribute("data-running", Boolean(page.running));
    this.surface.show(page.blocks);
    if (page.query && page.query !== location.search) history.replaceState(history.state, "", page.query);
  }

  drawPlots() {
    const charts = everyBlock(this.surface.blocks).filter(({ type }) => type === "chart");
    const nodes = [...this.surface.body.querySelectorAll(".kt-plot")];
    this.closePlots(nodes);
    nodes.forEach((node, at) => {
      if (!this.plots.has(node)) this.plots.set(node, new Plot(node, this.lang, () => this.findPlotly()));
      this.plots.get(node).show(charts[at].figure);
    });
  }

  closePlots(except = []) {
    for (const [node, plot] of this.plots) if (!except.includes(node) && this.plots.delete(node)) plot.close();
  }
}

export default {
  render({ model, el: holder }) {
    holder.dataset.lmSuppressShortcuts = "true";
    const view = new BoardView(model, holder.appendChild(el("div.kt-board")));
    return () => {
      view.closePlots();
      view.surface.close();
    };
  },
};

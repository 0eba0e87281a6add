// A Plotly figure in the style of the site, for the book's chapters and for dashboards.

import { el, pause } from "../../table/static/dom.js";
import { watchTheme } from "../../table/static/theme.js";
import { wordsIn } from "../../table/static/words.js";

/** @import { Figure } from "./report.js" */

const CHART_INKS = {
  light: { ink: "#1d2422", grid: "#e3e7e2", edge: "#7d8a84", paper: "#ffffff" },
  dark: { ink: "#e9eeeb", grid: "#333d3f", edge: "#7d8a84", paper: "#171c1f" },
};
const NARROW_CHART = 480;
const NARROWEST_COLUMN = 26;
const OUT_OF_SIGHT_MS = 250;
const LOAD_AGAIN_MS = 4000;

window.kaarttafelCharts ??= { turn: Promise.resolve() };
const allCharts = window.kaarttafelCharts;

/** Loads Plotly once for the whole page. @param {() => string | Promise<string>} find gives its address. */
async function loadPlotly(find) {
  const load = async () => {
    const script = el("script", { src: await find() });
    await new Promise((onload, onerror) => document.head.append(Object.assign(script, { onload, onerror })));
  };
  if (!window.Plotly) allCharts.plotly ??= load().catch(() => (allCharts.plotly = undefined));
  await allCharts.plotly;
}

/** Charts are drawn one at a time, so that the first shows, and taps are answered, before the last is done. */
function inTurn(/** @type {() => void} */ work) {
  const done = allCharts.turn.then(work);
  allCharts.turn = done.catch(() => {}).then(() => pause(20));
  return done;
}

/** @param {"light" | "dark"} theme @param {boolean} narrow */
function chartTemplate(theme, narrow) {
  const { ink, grid, edge, paper } = CHART_INKS[theme];
  // A fixed range leaves a swipe to the page, which would otherwise zoom the chart.
  const lines = { gridcolor: grid, linecolor: edge, zerolinecolor: edge };
  const axis = { ...lines, automargin: true, fixedrange: true, title: { standoff: 8 } };
  const errors = { error_x: { color: ink, thickness: 1.5 }, error_y: { color: ink, thickness: 1.5 } };
  return {
    data: { bar: [errors], heatmap: [{ colorbar: { thickness: 10, outlinewidth: 0 } }] },
    layout: {
      font: { family: 'system-ui, -apple-system, "Segoe UI", Roboto, sans-serif', size: narrow ? 11 : 13, color: ink },
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
      margin: { t: 12, r: 12, b: 12, l: 12 },
      xaxis: axis,
      yaxis: axis,
      legend: { orientation: "h", x: 0, y: 1.02, yanchor: "bottom" },
      hoverlabel: { bgcolor: paper, bordercolor: edge, font: { color: ink } },
      shapedefaults: { line: { color: ink } },
      annotationdefaults: { arrowcolor: ink, bgcolor: `${paper}cc` },
      dragmode: false,
    },
  };
}

export class Plot {
  /** @type {Figure | null} */
  figure = null;
  /** @type {"light" | "dark"} */
  theme = "light";
  drawn = "";
  waiting = false;
  retry = 0;
  paper = matchMedia("print");

  /** @param {HTMLElement} node @param {string} lang @param {() => string | Promise<string>} findPlotly */
  constructor(node, lang, findPlotly) {
    this.node = node;
    this.lang = lang;
    this.findPlotly = findPlotly;
    // Paper does not wait.
    this.paper.onchange = () => this.paint();
    this.endTheme = watchTheme((theme) => {
      this.theme = theme;
      this.draw();
    });
    this.sizes = new ResizeObserver(() => this.draw());
    this.sizes.observe(node);
  }

  /** @param {Figure} figure */
  show(figure) {
    this.figure = figure;
    this.draw();
  }

  async draw() {
    if (!this.figure || this.waiting) return;
    this.waiting = true;
    await loadPlotly(this.findPlotly);
    const { top, bottom } = this.node.getBoundingClientRect();
    const isFirst = document.querySelector(".kt-plot, .plot") === this.node;
    if (!isFirst && (top > innerHeight || bottom < 0)) await pause(OUT_OF_SIGHT_MS);
    await inTurn(() => {
      this.waiting = false;
      if (window.Plotly) this.paint();
      else this.excuse();
    });
  }

  excuse() {
    this.node.textContent = wordsIn(this.lang).no_chart;
    clearTimeout(this.retry);
    this.retry = setTimeout(() => this.draw(), LOAD_AGAIN_MS);
  }

  paint() {
    const { clientWidth: width, clientHeight: height } = this.node;
    const theme = this.paper.matches ? "light" : this.theme;
    const wanted = JSON.stringify([this.figure, width, height, theme]);
    if (!window.Plotly || !this.figure || !width || wanted === this.drawn) return;
    if (!this.drawn) this.node.replaceChildren();
    this.drawn = wanted;
    // Plotly writes into what it is given, so it gets a copy.
    const [{ data, layout }] = JSON.parse(wanted);
    // The names of narrow columns would run together.
    if (data[0]?.type === "heatmap" && width < NARROWEST_COLUMN * data[0].x?.length)
      layout.xaxis = { ...layout.xaxis, tickangle: -90 };
    const template = chartTemplate(theme, width < NARROW_CHART);
    const style = { template, separators: this.lang === "nl" ? ",." : ".,", width, height };
    window.Plotly.react(this.node, data, { ...layout, ...style }, { displayModeBar: false, showTips: false });
    // Firefox prints a chart as it was drawn for the screen, so it must be able to shrink to the paper.
    for (const svg of this.node.querySelectorAll(".main-svg")) svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  }

  close() {
    this.figure = this.paper.onchange = null;
    clearTimeout(this.retry);
    this.sizes.disconnect();
    this.endTheme();
    window.Plotly?.purge(this.node);
  }
}

// A Plotly figure in the style of the site. Its title is ordinary text above it, which wraps on a phone.

import { el } from "../../table/static/dom.js";
import { watchTheme } from "../../table/static/theme.js";
import { wordsIn } from "../../table/static/words.js";

const CHART_INKS = {
  light: { ink: "#1d2422", grid: "#e3e7e2", edge: "#7d8a84", paper: "#ffffff" },
  dark: { ink: "#e9eeeb", grid: "#333d3f", edge: "#7d8a84", paper: "#171c1f" },
};

/** Loads Plotly once for the whole page. `find` gives its address, or a promise of it. */
function loadPlotly(find) {
  const load = async () => {
    const src = await find();
    await new Promise((onload, onerror) =>
      document.head.append(Object.assign(el("script", { src }), { onload, onerror })),
    );
    return window.Plotly;
  };
  window.kaarttafelPlotly ??= window.Plotly ? Promise.resolve(window.Plotly) : load();
  return window.kaarttafelPlotly.catch(() => void (window.kaarttafelPlotly = null));
}

let lastTurn = Promise.resolve();

/** Charts are drawn one at a time, so that the first shows, and taps are answered, before the last is done. */
function inTurn(work) {
  const painted = () => new Promise((resolve) => setTimeout(resolve, 20));
  const done = lastTurn.then(work);
  lastTurn = done.then(painted, painted);
  return done;
}

function chartTemplate(theme, narrow) {
  const { ink, grid, edge, paper } = CHART_INKS[theme];
  // A fixed range leaves a swipe to the page, which would otherwise zoom the chart.
  const axis = { automargin: true, fixedrange: true, gridcolor: grid, linecolor: edge, zerolinecolor: edge };
  const titled = { ...axis, title: { standoff: 8 } };
  const errors = { error_x: { color: ink, thickness: 1.5 }, error_y: { color: ink, thickness: 1.5 } };
  return {
    data: { bar: [errors], heatmap: [{ xgap: 2, ygap: 2, colorbar: { thickness: 10, outlinewidth: 0 } }] },
    layout: {
      font: { family: 'system-ui, -apple-system, "Segoe UI", Roboto, sans-serif', size: narrow ? 11 : 13, color: ink },
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
      margin: { t: 12, r: 12, b: 12, l: 12 },
      xaxis: titled,
      yaxis: titled,
      legend: { orientation: "h", x: 0, y: 1.02, yanchor: "bottom" },
      hoverlabel: { bgcolor: paper, bordercolor: edge, font: { color: ink } },
      shapedefaults: { line: { color: ink } },
      annotationdefaults: { arrowcolor: ink },
      dragmode: false,
    },
  };
}

export function drawChart(block) {
  return el(
    "figure.kt-chart",
    {},
    block.title && el("figcaption", {}, block.title),
    el(
      "div.kt-canvas",
      { role: "img", "aria-label": block.alt, style: `height:${block.figure.layout.height}px` },
      el("div.kt-plot", { sealed: true }),
    ),
  );
}

export class Plot {
  constructor(node, lang, findPlotly) {
    Object.assign(this, { node, lang, findPlotly });
    this.paper = matchMedia("print");
    this.paper.onchange = () => this.draw();
    this.endTheme = watchTheme((theme) => {
      this.theme = theme;
      this.draw();
    });
    this.sizes = new ResizeObserver(() => this.draw());
    this.sizes.observe(node);
  }

  show(figure) {
    this.figure = figure;
    this.draw();
  }

  async draw() {
    // Paper does not wait.
    if (window.Plotly && this.paper.matches) return this.paint(window.Plotly);
    if (!this.figure || this.waiting) return;
    this.waiting = true;
    const plotly = window.Plotly ?? (await loadPlotly(this.findPlotly));
    await inTurn(() => {
      this.waiting = false;
      this.paint(plotly);
    });
  }

  paint(plotly) {
    if (!this.figure) return;
    if (!plotly) return void (this.node.textContent = wordsIn(this.lang).no_chart);
    const width = this.node.clientWidth;
    const theme = this.paper.matches ? "light" : this.theme;
    const wanted = JSON.stringify([this.figure, width, theme]);
    if (!width || wanted === this.drawn) return;
    if (!this.drawn) this.node.replaceChildren();
    this.drawn = wanted;
    // Plotly writes into what it is given, so it gets a copy.
    const [{ data, layout }] = JSON.parse(wanted);
    const style = { template: chartTemplate(theme, width < 480), separators: this.lang === "nl" ? ",." : ".,", width };
    plotly.react(this.node, data, { ...layout, ...style }, { displayModeBar: false, showTips: false });
  }

  close() {
    this.figure = this.paper.onchange = null;
    this.sizes.disconnect();
    this.endTheme();
    window.Plotly?.purge(this.node);
  }
}

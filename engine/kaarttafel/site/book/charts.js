// Draws the charts of a chapter. The build joins it with what it imports, into `_static/charts.js`.

import { Plot } from "../../reports/static/plot.js";

// Plotly is large: it waits until the text and the tables are there.
addEventListener("load", () => {
  for (const node of parts(".plot")) {
    const figure = JSON.parse(part("script", node).textContent);
    new Plot(node, site.lang, () => kaarttafelHost.findPlotly?.() ?? `${site.root}plotly.min.js`).show(figure);
  }
});

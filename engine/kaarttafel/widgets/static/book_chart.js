// The charts in a page of the book, which has no kernel behind it.

import { Plot, drawChart } from "./plot.js";

for (const holder of document.querySelectorAll("[data-chart]")) {
  const block = JSON.parse(holder.dataset.chart);
  delete holder.dataset.chart;
  holder.replaceChildren(drawChart(block));
  const findPlotly = () => `${document.documentElement.dataset.content_root ?? ""}_static/plotly.min.js`;
  new Plot(holder.querySelector(".kt-plot"), holder.lang, findPlotly).show(block.figure);
}

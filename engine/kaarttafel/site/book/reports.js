// Brings the reports of a page to life. The build joins it with what it imports, into `_static/reports.js`.

import { ReportPage } from "../../reports/static/page.js";
import { wordsIn } from "../../table/static/words.js";

/** @import { Embedded, Send } from "../../reports/static/report.js" */

for (const element of parts("[data-report]")) {
  /** @type {Embedded} */
  const embedded = JSON.parse(part("script", element).textContent);
  const { lang } = embedded.request;
  const place = { root: new URL(embedded.root, location.href).href };
  const host = kaarttafelHost;
  const isLive = location.protocol !== "file:" && host.report;
  /** @type {Send} */
  const send = async (request, hear, signal) => host.report?.(request, place, hear, signal);
  const page = new ReportPage(element, embedded, {
    send: isLive ? send : undefined,
    sendToTable: async (request) => host.present?.(request, place) ?? { error: wordsIn(lang).stored_only },
    findPlotly: () => host.findPlotly?.() ?? `${place.root}plotly.min.js`,
  });
  if (element.closest("#opening")) window.kaarttafelOpening = page;
}

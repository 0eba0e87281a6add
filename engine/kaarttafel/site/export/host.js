// Who answers tables and reports in a static copy: Pyodide, in a worker that starts with the first of them on a page.
// The export joins this with what it imports, into each edition's `_static/host.js`.

import { Download, Meter, mediaType, Trouble } from "./download.js";
import { Loading, sentence } from "./loading.js";
import { openNewVersion, workOffline } from "./offline.js";

const WORKER_SILENT_MS = 15_000;
const ASKING_ADVICE = ["match", "allowed"];
/** The reports that may come to need other parts than NumPy alone. @type {Record<string, string[]>} */
const LATER_PARTS = { hand: [], evening: [], games: ["numpy", "openpyxl"] };
const ROOT = new URL("../..", /** @type {HTMLScriptElement} */ (document.currentScript).src).href;
const renew = () => openNewVersion(ROOT);

/**
 * @typedef {object} Call
 * @property {string} call A method of `Engine` in `answering.py`, or `report`.
 * @property {string[]} values
 * @property {(json: string) => void} resolve
 * @property {(error: Error) => void} reject
 * @property {(json: string) => void} [onLines]
 */

/** A call waits through any failure to load, until it is answered or the reader closes the notice. */
class Engine {
  /** @type {Worker | null} */
  worker = null;
  isStarted = false;
  isDownloading = false;
  asked = 0;
  /** @type {Map<number, Call>} */
  waiting = new Map();
  loading = new Loading({
    on: "article :is(.kaarttafel, [data-report]:not([data-frozen]))",
    start: () => this.start(),
    renew,
    abandon: () => {
      for (const { reject } of this.waiting.values()) reject(new Error("The engine did not start"));
      this.waiting.clear();
    },
  });

  async start() {
    if (this.isStarted) return;
    if (kaarttafelGuard.isTooOld) return this.loading.fail(new Trouble("too_old"));
    Object.assign(this, { isStarted: true, isDownloading: false });
    this.loading.progress(1);
    try {
      // A worker's own download cannot be watched, so its script is fetched first.
      const script = new Download(ROOT, "engine/worker.js");
      await script.get((_, isRetry) => this.loading.progress(0, isRetry));
      this.worker = new Worker(script.address, { type: "module" });
    } catch (error) {
      return this.stop(error);
    }
    const silence = setTimeout(() => this.stop(new Trouble("connection")), WORKER_SILENT_MS);
    this.worker.onerror = (event) => {
      clearTimeout(silence);
      this.stop(new Trouble(event.message ? "no_start" : "connection"));
    };
    this.worker.onmessage = ({ data }) => {
      clearTimeout(silence);
      this.hear(data);
    };
    for (const [number, { call, values }] of this.waiting) this.worker.postMessage({ number, call, values });
  }

  /** @param {any} message See `worker.js`. */
  hear({ number, answer, lines, share, isRetry, ready, reason, file }) {
    if (reason) return this.stop(new Trouble(reason, file));
    if (share !== undefined) {
      this.isDownloading = share < 1;
      return this.loading.progress(share, isRetry);
    }
    if (lines) this.waiting.get(number)?.onLines?.(lines);
    else this.settle(number, answer);
    if (ready && !this.waiting.size) this.warmUp();
    const isAtWork = number !== undefined || (ready && !this.waiting.size);
    if (isAtWork && !this.isDownloading && this.loading.share !== null) this.loading.finish();
  }

  /** @param {number} number @param {string} answer */
  settle(number, answer) {
    this.waiting.get(number)?.resolve(answer);
    this.waiting.delete(number);
  }

  /** A lesson's first answer takes the longest, so it is asked for while the reader is still reading. */
  warmUp() {
    const id = parts("article [data-lesson]")[0]?.dataset.lesson;
    const request = JSON.stringify({ screen: "lesson", lang: site.lang, setup: { id } });
    if (id) this.worker?.postMessage({ number: 0, call: "table", values: [request, ""] });
  }

  /** @param {unknown} error */
  stop(error) {
    this.worker?.terminate();
    this.worker = null;
    this.isStarted = false;
    this.loading.fail(error);
  }

  /**
   * @param {string} call @param {string} value @param {Call["onLines"]} [onLines] @param {AbortSignal} [signal]
   * @returns {Promise<string>}
   */
  ask(call, value, onLines, signal) {
    const onlyHere = /^(localhost|.*\.localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(location.hostname);
    const [number, values] = [++this.asked, [value, onlyHere ? "" : ROOT]];
    signal?.addEventListener("abort", () => {
      this.worker?.postMessage({ stop: number });
      this.settle(number, "");
    });
    return new Promise((resolve, reject) => {
      this.waiting.set(number, { call, values, resolve, reject, onLines });
      if (this.worker) this.worker.postMessage({ number, call, values });
      else if (!this.loading.trouble) this.start();
      else if (this.loading.isDismissed) this.loading.retry(false);
    });
  }
}

const engine = new Engine();

/** @type {Set<string>} */
const keeping = new Set();

/**
 * Fetches a part of the engine that this page may need later, so that it also works offline.
 * NumPy is then imported too, which would otherwise hold up the first change of a setting.
 * @param {string} part
 */
async function keepForLater(part) {
  if (keeping.has(part)) return;
  keeping.add(part);
  try {
    await new Download(ROOT, `engine/${part}.zip`).keep();
    if (part === "numpy") engine.worker?.postMessage({ number: 0, call: "load", values: [part] });
  } catch {
    keeping.delete(part);
  }
}

for (const use of ["click", "change"]) {
  /** @param {Event} event */
  const notice = ({ target }) => {
    const isAsking = target instanceof Element && target.closest("article :is(button:not([data-card]), input, select)");
    if (isAsking) engine.loading.tapped(() => engine.waiting.size > 0);
  };
  addEventListener(use, notice, { capture: true });
}

/** An address for Plotly, once it is here. It does not reject: the charts wait for the reader to try again. */
function findPlotly() {
  return new Promise((/** @type {(address: string) => void} */ resolve) => {
    const name = "plotly.min.js";
    const start = async () => {
      try {
        const meter = new Meter((share, isRetry) => loading.progress(share, isRetry));
        const script = await meter.get(new Download(ROOT, name));
        loading.finish();
        resolve(URL.createObjectURL(new Blob([script], { type: mediaType(name) })));
      } catch (error) {
        loading.fail(error);
      }
    };
    const loading = new Loading({ on: "article :is(.plot, .kt-plot)", start, renew });
    start();
  });
}

globalThis.kaarttafelHost = {
  failure: kaarttafelGuard.isTooOld ? "too_old" : "no_engine",
  start: () => engine.loading.trouble || engine.start(),
  async present(request) {
    const answer = await engine.ask("table", JSON.stringify(request));
    if (ASKING_ADVICE.includes(request.screen)) keepForLater("analysis");
    return JSON.parse(answer);
  },
  async report(request, _site, hear, signal) {
    const answer = await engine.ask("report", JSON.stringify(request), (lines) => JSON.parse(lines).map(hear), signal);
    // An answer that is not empty is a fault of the engine, which another try would repeat.
    if (answer) hear({ error: sentence("report_failed") });
    for (const part of LATER_PARTS[String(request.report)] ?? ["numpy"]) keepForLater(part);
  },
  share: (path) => engine.ask("share", path).then(JSON.parse),
  // A page that is opened from disk can load a script, but not fetch one.
  findPlotly: location.protocol === "file:" ? undefined : findPlotly,
};

addEventListener("load", () => workOffline(ROOT));

// A report on a page, with the table's fields as its controls. The page keeps the settings, and its host keeps nothing.

import { el, findAll, pause } from "../../table/static/dom.js";
import { Keeper } from "../../table/static/keeping.js";
import { linkFragment, saveFile } from "../../table/static/sharing.js";
import { watchTheme } from "../../table/static/theme.js";
import { Editable } from "./editable.js";
import { Pacing } from "./pacing.js";
import { Results, browserGroup } from "./results.js";

/** @import { Action, Embedded, Line, ResultsOptions, Send } from "./report.js" */

const TRY_AGAIN_MS = 4000;
const FIRST_CHART_MS = 3000;

export class ReportPage {
  /** Actions that change the settings go one at a time, since each needs the answer to the one before it. */
  queue = Promise.resolve({});
  unanswered = 0;
  run = new AbortController();
  /** Whether the reader has used the controls, or changed or stopped anything. */
  isUsed = false;
  closed = false;

  /**
   * Without `send`, the page can only show the result that it came with.
   * @param {HTMLElement} element As `theme/report.html` writes it.
   * @param {Embedded} embedded
   * @param {{ send?: Send } & Pick<ResultsOptions, "sendToTable" | "findPlotly">} host
   */
  constructor(element, { request, first, root, keep, has_link: hasLink = false, watched }, { send, ...host }) {
    const classCode = new URLSearchParams(location.search).get("class");
    this.element = element;
    this.send = send;
    this.request = { ...request, class_code: classCode };
    this.hasLink = hasLink;
    this.isWatched = Boolean(watched);
    /** What Reset goes back to. The query of a dashboard's own page is only the link that it was opened by. */
    this.preset = hasLink && !keep ? "" : request.query;
    this.form = first.form;
    this.keeper = new Keeper(keep ? keep + (classCode ? `.${classCode}` : "") : undefined);
    watchTheme((theme) => (element.dataset.ktTheme = theme));

    const options = { lang: request.lang, root, act: (/** @type {Action} */ action) => this.act(action) };
    const [notice, controls, results] = findAll(element, ".kt-notice, .kt-controls, .kt-results");
    this.results = new Results({ ...options, ...host, hasLink: hasLink && Boolean(send) });
    this.results.frozen = !send;
    results.replaceWith(this.results.element);
    this.notice = new Editable(notice, options);
    this.controls = new Editable(controls.appendChild(el("div")), options);
    for (const use of ["pointerdown", "focusin", "input"]) controls.addEventListener(use, () => this.notePending());

    // `provisional` means that the result in the page may be for other settings than this reader's.
    const isRight = !send || watched || !element.hasAttribute("data-provisional");
    /** The settings of the result that is shown, and of the run that is under way or finished. */
    this.shown = isRight ? JSON.stringify(first.form.settings) : "";
    this.asked = first.done ? this.shown : "";
    const status = { running: Boolean(send) && !this.asked, progress: first.progress, query: first.query };
    this.results.show(isRight ? { ...first.result, example: null } : null, status);
    element.removeAttribute("data-provisional");
    // The first chart goes before all that is out of sight, and before the server's work: on a teacher's laptop,
    // that would take the same cores.
    // Questions that were not worded for this class wait for the host's mild words.
    const isMild = !classCode || Boolean(request.class_code);
    const early = this.form.controls.filter((block) => isMild || block.type !== "shortcuts");
    this.showForm(early.map((block) => (block.type === "fold" ? { ...block, blocks: [] } : block)));
    this.queue = this.drawn().then(() => {
      if (this.closed) return {};
      this.showForm(early);
      if (isRight && this.results.result) this.results.show(first.result);
      return {};
    });
    // A report to watch asks nothing of its host until the reader does, since that may mean a large download.
    if (!send) this.freeze(controls, root);
    else if (watched) element.dataset.live = "";
    else this.change({ action: "open", ...this.link() }, !isRight);
  }

  /** Resolves when the first chart is drawn, when the reader starts on the controls, or after a few seconds. */
  async drawn() {
    const until = performance.now() + FIRST_CHART_MS;
    const isBlank = () => this.element.querySelector(".kt-plot")?.hasChildNodes() === false;
    while (isBlank() && !this.isUsed && performance.now() < until) await pause(50);
  }

  /** The page's own link goes first, then what the browser has kept, and then what the page was made with. */
  link() {
    const named = [...new URLSearchParams(location.search).keys()].some((key) => !["lang", "class"].includes(key));
    if (this.hasLink && (named || linkFragment())) return { query: location.search.slice(1), fragment: linkFragment() };
    const kept = this.keeper.load();
    const pairs = Object.entries(kept ?? {}).filter(([key]) => key !== "format");
    return kept ? { query: String(new URLSearchParams(pairs)) } : {};
  }

  /** @param {HTMLElement} controls @param {string} root */
  freeze(controls, root) {
    const { words } = this.results;
    const way = el("a", { href: `${root}${this.request.lang}/dashboards.html` }, words.how_to_serve);
    controls.remove();
    this.element.dataset.frozen = "";
    this.results.warn([words.stored_only, " ", way]);
  }

  notePending() {
    this.isUsed = true;
    this.results.unconfirmed = this.unanswered > 0 || Boolean(this.controls.surface.typing);
    this.results.update();
  }

  showForm(controls = this.form.controls) {
    this.notice.show(this.form.notice);
    this.controls.show(controls);
    this.results.address = new URL(this.form.address, new URL(this.results.options.root, location.href)).href;
  }

  /** @param {Action} action @returns {Promise<Line>} */
  async act(action) {
    if (!this.send) return {};
    if (action.action.startsWith("download")) {
      const { error } = await this.ask({ ...action, progress: this.results.status.progress }, ({ file }) => {
        if (file) saveFile(file);
      }).catch(() => ({ error: this.results.words.no_download }));
      this.results.warn("");
      return { error };
    }
    this.isUsed = true;
    if (action.action === "stop") this.stop();
    else if (action.action === "run") this.start();
    else return this.change(action.action === "reset" ? { ...action, query: this.preset } : action);
    return {};
  }

  /**
   * Gives the last line of the answer, and rejects if that did not arrive.
   * @param {Action} action @param {(line: Line) => void} hear @param {AbortSignal} [signal]
   */
  async ask(action, hear, signal) {
    const { settings, drafts } = this.form;
    const group = this.hasLink ? browserGroup() : undefined;
    /** @type {Line} */
    let last = {};
    const note = (/** @type {Line} */ line) => {
      last = line;
      if (!signal?.aborted && !this.closed) hear(line);
    };
    await this.send?.({ ...this.request, settings, drafts, group, ...action }, note, signal);
    if (!last.done && !last.error) throw new Error("The answer was cut short");
    return last;
  }

  /**
   * As `ask`, but it says when the host is busy or out of reach, and keeps trying.
   * @param {Action} action @param {(line: Line) => void} hear @param {AbortSignal} [signal]
   * @returns {Promise<Line>}
   */
  async insist(action, hear, signal) {
    const heard = (/** @type {Line} */ line) => {
      if (this.results.trouble.words) this.results.warn("");
      hear(line);
    };
    while (!signal?.aborted && !this.closed) {
      const last = await this.ask(action, heard, signal).catch(() => null);
      if (last && !last.busy) return last;
      if (signal?.aborted || this.closed) break;
      this.results.warn(last?.error ?? this.results.words.no_connection, !last);
      await pause(TRY_AGAIN_MS);
    }
    return {};
  }

  /** @param {Action} action @param {boolean} doubtful Whether it may change the result. @returns {Promise<Line>} */
  change(action, doubtful = true) {
    this.unanswered += 1;
    this.results.unconfirmed ||= doubtful;
    this.results.update();
    this.queue = this.queue.then(async () => {
      const last = await this.insist(action, ({ form }) => form && Object.assign(this, { form }));
      if (this.closed) return last;
      this.showForm();
      this.unanswered -= 1;
      if (!this.unanswered) this.follow(action);
      if (last.error && action.action !== "edit") this.results.warn(last.error, true);
      return last;
    });
    return this.queue;
  }

  /** All changes are in: a run for other settings is replaced. @param {Action} action */
  follow({ action }) {
    const { query, settings } = this.form;
    this.results.unconfirmed = Boolean(this.controls.surface.typing);
    const wasStopped = action === "open" && this.results.status.stopped;
    if (wasStopped || JSON.stringify(settings) === this.asked) return this.results.update();
    const link = [...new URLSearchParams(query)].filter(([key]) => !["lang", "class"].includes(key));
    if (action !== "open") this.keeper.save({ format: 1, ...Object.fromEntries(link) });
    this.start();
  }

  async start() {
    const { results } = this;
    const settings = JSON.stringify(this.form.settings);
    this.run.abort();
    this.run = new AbortController();
    this.asked = settings;
    const { signal } = this.run;
    const stale = settings !== this.shown;
    const query = (!stale && this.latest?.query) || this.form.query;
    results.update({ running: true, stopped: false, stale, query });
    // A run starts from nothing again. Until it is as far as the result that is shown, that one stays.
    const reached = stale ? 0 : results.status.progress;
    const hear = (/** @type {Line} */ { result, progress = 0, query }) => {
      if (result) this.latest = { result, query };
      if (!this.latest || progress < reached || (!result && !progress)) return;
      this.shown = settings;
      results.show(this.latest.result, { stale: false, progress, query: this.latest.query });
    };
    const pacing = new Pacing(hear, signal, this.isWatched);
    const { error } = await this.insist({ action: "run" }, (line) => pacing.hear(line), signal);
    await pacing.shown;
    if (signal.aborted) return;
    const refusal = { verdict: "", blocks: [], summary: "", has_figures: false, raw_label: "", example: null };
    if (error) this.shown = "";
    results.show(error ? { ...refusal, verdict: error, tone: "bad" } : results.result, {
      running: false,
      stale: false,
    });
  }

  /** The estimate so far stays, unless it belongs to earlier settings. */
  stop() {
    this.run.abort();
    this.results.warn("");
    const { stale } = this.results.status;
    if (stale) this.shown = "";
    this.results.show(stale ? null : this.results.result, { running: false, stale: false, stopped: true });
  }

  /** Ends this page's own work. Its results stay as they are drawn, for another host to go on with. */
  release() {
    this.closed = true;
    this.run.abort();
    this.controls.close();
    this.notice.close();
    Object.assign(this.results, { unconfirmed: false, trouble: { words: "", failed: false } });
    return this.results;
  }
}

// The results of a dashboard, from its kernel. Under `kaarttafel serve` they take over from the page's opening view.

import { Results, browserGroup } from "../../reports/static/results.js";
import { el, pause } from "../../table/static/dom.js";
import { linkFragment, saveFile } from "../../table/static/sharing.js";
import { watchTheme } from "../../table/static/theme.js";
import { wordsIn } from "../../table/static/words.js";
import { keepAccessible } from "./access.js";
import { openChannel } from "./channel.js";

/** @import { Action } from "../../reports/static/report.js" */
/** @import { Channel, Widget } from "./widget.js" */

const SILENCE_MS = 4000;
const ARRIVAL_MS = 10_000;
const ARRIVE_AGAIN_MS = 1000;
const savedFiles = new WeakSet();

/** A widget is drawn before it is put in its place. @param {Widget} widget */
async function dashboardAround({ el: holder, signal }) {
  while (!signal.aborted && !(holder.isConnected && holder.closest(".kt-dashboard"))) await pause(20);
  return /** @type {HTMLElement | null} */ (holder.closest(".kt-dashboard"));
}

class KernelResults {
  /** @type {Results | null} */
  results = null;
  /** Whether the kernel has heard of the link's fragment and of the kept group. */
  hasArrived = false;
  latest = {};
  silence = 0;

  /** @param {Widget} widget @param {Channel} channel @param {HTMLElement} dashboard */
  constructor(widget, channel, dashboard) {
    this.widget = widget;
    this.channel = channel;
    this.setup = channel.get("setup");
    this.words = wordsIn(this.setup.lang);
    dashboard.lang = this.setup.lang;
    dashboard.dataset.lmSuppressShortcuts = "true";
    const endings = [
      watchTheme((theme) => dashboard.setAttribute("data-kt-theme", theme)),
      keepAccessible(dashboard, this.words.settings),
      () => this.results?.close(),
    ];
    for (const end of endings) widget.signal.addEventListener("abort", end);
    // Both traits change in one message, and are drawn once.
    for (const name of ["view", "status"]) channel.on(`change:${name}`, () => queueMicrotask(() => this.show()));
    channel.on("msg:custom", ({ file }) => file && !savedFiles.has(file) && savedFiles.add(file) && saveFile(file));
    this.watchControls(dashboard);
    this.arrive();
  }

  async arrive() {
    const link = this.setup.has_link ? { group: browserGroup(), fragment: linkFragment() } : {};
    this.hasArrived = !link.group && !link.fragment && !window.kaarttafelOpening;
    this.show();
    let answer = null;
    while (!answer && !this.widget.signal.aborted)
      answer = await this.channel.ask({ action: "arrive", ...link }, ARRIVAL_MS).catch(() => pause(ARRIVE_AGAIN_MS));
    this.hasArrived = true;
    this.show();
  }

  show() {
    const [view, status] = [this.channel.get("view"), this.channel.get("status")];
    if (!this.hasArrived || this.widget.signal.aborted) return;
    this.results ??= this.takeOver(status.running);
    this.results?.show("verdict" in view ? view : null, status);
  }

  /**
   * An opening view that is in use stays. One that is further with its work stays until the kernel has caught up.
   * @param {boolean} isRunning
   */
  takeOver(isRunning) {
    const opening = window.kaarttafelOpening;
    if (opening && (opening.isUsed || (isRunning && !opening.results.status.running))) return null;
    const { lang, root, address, has_link: hasLink } = this.setup;
    const act = (/** @type {Action} */ action) => this.tell(action);
    const sendToTable = (/** @type {object} */ request) => this.channel.ask({ action: "table", request });
    const findPlotly = async () => {
      if (root) return `${root}plotly.min.js`;
      const { script } = await this.channel.ask({ action: "plotly" });
      return URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    };
    const focused = document.activeElement;
    const results = opening?.release() ?? new Results({ lang, root, hasLink, act, sendToTable, findPlotly });
    Object.assign(results, { act, address: hasLink ? address || location.href : "" });
    this.widget.el.replaceChildren(results.element);
    window.kaarttafelOpening = undefined;
    dispatchEvent(new CustomEvent("kaarttafel-live", { detail: results }));
    if (focused instanceof HTMLElement && results.element.contains(focused)) focused.focus({ preventScroll: true });
    return results;
  }

  /** Until the kernel has answered, the results look stale. That needs no connection. @param {Action} action */
  async tell(action) {
    const { results, words, setup } = this;
    if (!results) return {};
    this.latest = action;
    results.unconfirmed = true;
    results.update();
    const page = `${setup.root}${setup.book_page}${results.status.query}`;
    const way = setup.book_page && el("a", { href: page }, words.book_page);
    this.silence ||= setTimeout(() => results.warn([words.silent, " ", way], true), SILENCE_MS);
    const answer = await this.channel.ask(action, 2 ** 31 - 1).catch(() => null);
    if (!answer) return { error: words.silent };
    if (this.latest !== action) return answer;
    clearTimeout(this.silence);
    this.silence = 0;
    results.unconfirmed = false;
    results.warn("");
    return answer;
  }

  /** A control sends its own message. The answer to one more shows that the kernel has had it. */
  watchControls(/** @type {HTMLElement} */ dashboard) {
    const confirm = () => setTimeout(() => this.tell({ action: "confirm" }));
    /** @param {Event} event */
    const onUse = ({ type, target }) =>
      target instanceof Element &&
      target.closest(type === "click" ? ".kt-controls button" : ".kt-controls") &&
      confirm();
    for (const use of ["input", "change", "click"]) dashboard.addEventListener(use, onUse, true);
    // A stock slider fires no event.
    /** @param {MutationRecord} move */
    const hasMoved = ({ target, oldValue }) =>
      oldValue && target instanceof Element && oldValue !== target.getAttribute("aria-valuenow");
    const moves = { subtree: true, attributeFilter: ["aria-valuenow"], attributeOldValue: true };
    new MutationObserver((records) => records.some(hasMoved) && confirm()).observe(dashboard, moves);
  }
}

export default {
  /** @param {Widget} widget */
  render(widget) {
    widget.el.classList.add("kt-holder");
    Promise.all([openChannel(widget), dashboardAround(widget)]).then(
      ([channel, dashboard]) => dashboard && new KernelResults(widget, channel, dashboard),
    );
  },
};

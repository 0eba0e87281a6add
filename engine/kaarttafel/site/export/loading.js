// What a reader sees while something loads: a thin line on what waits for it, and a notice after a tap or a failure.

import { Trouble } from "./download.js";

const QUIET_MS = 400;

/** @param {string} key @param {Record<string, string | number>} values */
export const sentence = (key, values = {}) =>
  kaarttafelGuard.words[key].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));

/** @type {Loading[]} */
const allLoading = [];

/** The page has one notice. A failure comes before a wait. */
function showNotice() {
  const troubled = allLoading.filter((loading) => loading.trouble && !loading.isDismissed);
  const awaited = allLoading.find((loading) => loading.isAwaited && loading.share !== null);
  const trouble = troubled[0]?.trouble;
  if (!trouble)
    return kaarttafelGuard.tell(awaited ? { text: awaited.waitingWords(), share: awaited.share ?? 0 } : null);

  const retry = () => {
    for (const loading of troubled) loading.retry(true);
  };
  const close = () => {
    for (const loading of troubled) loading.dismiss();
  };
  /** @type {[string, () => void][]} */
  const buttons = [[sentence("close"), close]];
  if (trouble.reason === "outdated") buttons.unshift([sentence("load_new"), troubled[0].renew]);
  else if (trouble.reason !== "too_old") buttons.unshift([sentence("retry"), retry]);
  kaarttafelGuard.tell({ text: sentence(trouble.reason, { file: trouble.file }), buttons });
}

export class Loading {
  /** How far the download is, from 0 to 1, or null while nothing loads. @type {number | null} */
  share = null;
  isRetry = false;
  /** @type {Trouble | null} */
  trouble = null;
  /** Whether the reader has done something that waits for this, and whether they have closed its failure. */
  isAwaited = false;
  isDismissed = false;
  timer = 0;
  /** @type {HTMLElement[]} */
  lines = [];

  /**
   * @param {object} options
   * @param {string} options.on Selects the elements that get a line.
   * @param {() => void} options.start Starts loading afresh.
   * @param {() => void} options.renew Opens this page in the new version.
   * @param {() => void} [options.abandon] The reader will not wait any longer.
   */
  constructor({ on, start, renew, abandon }) {
    this.on = on;
    this.start = start;
    this.renew = renew;
    this.abandon = abandon;
    allLoading.push(this);
    addEventListener("online", () => this.trouble?.reason === "connection" && this.retry(this.isAwaited));
  }

  /** @param {number} share @param {boolean} isRetry */
  progress(share, isRetry = false) {
    if (share < 1 && Math.floor(100 * share) === this.percent() && isRetry === this.isRetry) return;
    Object.assign(this, { share, isRetry });
    this.show();
  }

  finish() {
    Object.assign(this, { share: null, isAwaited: false, isDismissed: false });
    this.show();
  }

  /** @param {unknown} error */
  fail(error) {
    this.share = null;
    this.trouble = error instanceof Trouble ? error : new Trouble("no_start");
    if (this.isDismissed) this.abandon?.();
    this.show();
  }

  /** @param {boolean} isAwaited */
  retry(isAwaited) {
    Object.assign(this, { trouble: null, isAwaited, isDismissed: this.isDismissed && !isAwaited });
    this.start();
    this.show();
  }

  dismiss() {
    this.isDismissed = true;
    this.abandon?.();
    this.show();
  }

  /** The reader has tapped. If that is still waiting in a moment, the page says so. @param {() => boolean} isWaiting */
  tapped(isWaiting) {
    this.isDismissed = false;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.isAwaited = isWaiting();
      if (this.isAwaited && this.trouble) this.retry(true);
      else if (this.isAwaited) this.show();
    }, QUIET_MS);
  }

  percent() {
    return this.share === null ? null : Math.floor(100 * this.share);
  }

  waitingWords() {
    return sentence(this.isRetry ? "retrying" : this.share === 1 ? "starting" : "waiting");
  }

  show() {
    showNotice();
    if (this.share === null) {
      for (const line of this.lines.splice(0)) line.remove();
      return;
    }
    for (const element of parts(this.on)) {
      if (this.lines.some((line) => line.parentNode === element)) continue;
      const line = make("div", { className: "loading-line" }, make("span", {}), make("small", {}));
      line.setAttribute("role", "progressbar");
      line.setAttribute("aria-label", sentence("loading"));
      element.append(line);
      this.lines.push(line);
    }
    for (const line of this.lines) {
      line.setAttribute("aria-valuenow", String(this.percent()));
      line.style.setProperty("--share", String(this.share));
      line.toggleAttribute("data-starting", this.share === 1);
      part("small", line).textContent = this.share === 1 ? "" : `${sentence("loading")} ${this.percent()}%`;
    }
  }
}

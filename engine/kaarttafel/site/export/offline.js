// A page's part in working offline: it tells the service worker of its visit, and offers to keep the whole book.

import { Download, EXPORTED, openStore, Trouble, weight, wholeBookKey } from "./download.js";
import { sentence } from "./loading.js";

/** @import { Exported } from "./export.js" */

const AT_ONCE = 4;

/** @param {ServiceWorker} worker @param {object} message @returns {Promise<any>} */
function askWorker(worker, message) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(message, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}

/** @param {ServiceWorker | null} worker @param {ServiceWorkerState[]} states */
function reaches(worker, ...states) {
  return new Promise((resolve) => {
    const look = () => (!worker || [...states, "redundant"].includes(worker.state)) && resolve(undefined);
    worker?.addEventListener("statechange", look);
    look();
  });
}

/** @type {ServiceWorkerRegistration | undefined} */
let registration;

/** Without HTTPS there is no service worker, and this does nothing. @param {string} root */
export async function workOffline(root) {
  try {
    registration = await navigator.serviceWorker.register(`${root}service-worker.js`);
  } catch {
    // Offline, a browser may refuse to register the worker that it already has.
    const found = await navigator.serviceWorker?.getRegistration(root).catch(() => undefined);
    if (found?.scope === root) registration = found;
  }
  // `navigator.serviceWorker.ready` could be that of another copy, in a folder above this one.
  if (registration && !registration.active) await reaches(registration.installing ?? registration.waiting, "activated");
  if (!registration?.active) return;

  const used = performance.getEntriesByType("resource").map(({ name }) => name);
  const visit = { type: "visited", version: EXPORTED.version, page: location.href, lang: site.lang, used };
  const versionInUse = askWorker(registration.active, visit);
  new WholeBook(root, versionInUse).show();

  // A lesson is only a hand. Any other table may hold a game, which a reload must find in the version that it began in.
  const mayHoldGame = parts("article .kaarttafel:not([data-lesson])").length > 0;
  if ((await versionInUse) === EXPORTED.version && mayHoldGame) return;
  const makeWay = async () => {
    await reaches(registration?.installing ?? null, "installed");
    registration?.waiting?.postMessage({ type: "take_over", ifAlone: true });
  };
  registration.addEventListener("updatefound", makeWay);
  makeWay();
}

/** For a page that needs a file of its own version, which the web space no longer has. @param {string} root */
export async function openNewVersion(root) {
  try {
    const store = await openStore(root);
    const page = (location.origin + location.pathname).replace(/\/$/, "/index").replace(/(\.html)?$/, ".html");
    await store.delete(`${page}?v=${EXPORTED.version}`);
    registration?.waiting?.postMessage({ type: "take_over" });
  } catch {
    // Without a store, the reload is enough.
  }
  location.reload();
}

/** The last part of the menu. */
class WholeBook {
  button = make("button", { type: "button", className: "quiet" });
  bar = make("progress", { hidden: true });
  status = make("p", {});
  element = make("div", { className: "whole-book", hidden: true }, this.status, this.bar, this.button);
  isKeeping = false;

  /** @param {string} root @param {Promise<unknown>} visit Settles once this page has been kept. */
  constructor(root, visit) {
    this.root = root;
    this.status.setAttribute("aria-live", "polite");
    this.bar.setAttribute("aria-label", sentence("keeping"));
    document.getElementById("contents")?.append(this.element);
    // The engine may arrive later than this page.
    const refresh = () => this.isKeeping || this.element.dataset.state === "failed" || this.show();
    new IntersectionObserver(refresh).observe(this.element);
    visit.then(() => {
      this.element.dataset.pageKept = "";
      refresh();
    });
  }

  /** The files of the version in use that the store lacks. */
  async lacking() {
    /** @type {Exported} */
    const { files } = await askWorker(/** @type {ServiceWorker} */ (registration?.active), { type: "contents" });
    const kept = new Set((await (await openStore(this.root)).keys()).map(({ url }) => url));
    const all = Object.entries(files).map(([name, entry]) => new Download(this.root, name, entry));
    return all.filter(({ address }) => !kept.has(new URL(address).href));
  }

  /** @param {Download[]} downloads @param {(download: Download) => number} bytes */
  megabytes(downloads, bytes = ({ entry }) => weight(entry)) {
    const total = downloads.reduce((sum, download) => sum + bytes(download), 0);
    return Math.max(0.1, total / 1e6).toLocaleString(site.lang, { maximumFractionDigits: 1 });
  }

  /** @param {Trouble} [trouble] */
  async show(trouble) {
    const lacking = await this.lacking();
    if (this.isKeeping) return;
    const room = this.megabytes(lacking, ({ entry }) => entry.size ?? 0);
    const state = trouble ? "failed" : lacking.length ? "offered" : "kept";
    const key = trouble ? trouble.reason.replace("connection", "keeping_cut") : state;
    const isStale = trouble?.reason === "outdated";
    const label = isStale ? "load_new" : trouble ? "retry" : "keep";
    this.button.textContent = sentence(label, { size: this.megabytes(lacking) });
    this.button.onclick = () => (isStale ? openNewVersion(this.root) : this.keep());
    this.button.hidden = state === "kept";
    this.bar.hidden = true;
    this.status.textContent = state === "offered" ? "" : sentence(key, { room, file: trouble?.file ?? "" });
    this.element.dataset.state = state;
    this.element.hidden = false;
  }

  async keep() {
    if (this.isKeeping) return;
    this.isKeeping = true;
    this.element.dataset.state = "keeping";
    this.status.textContent = sentence("keeping");
    // Firefox asks the reader, and the download does not wait for that.
    navigator.storage?.persist?.().catch(() => {});
    /** @type {Trouble | undefined} */
    let trouble;
    try {
      await this.download(await this.lacking());
      await (await openStore(this.root)).put(wholeBookKey(this.root), new Response());
    } catch (error) {
      trouble = error instanceof Trouble ? error : new Trouble("full");
    }
    this.isKeeping = false;
    await this.show(trouble);
  }

  /** @param {Download[]} lacking */
  async download(lacking) {
    const [size, total] = [this.megabytes(lacking), lacking.reduce((sum, { entry }) => sum + weight(entry), 0)];
    /** @type {Map<Download, number>} */
    const received = new Map();
    /** @param {Download} download @param {number} bytes */
    const count = (download, bytes) => {
      received.set(download, Math.min(bytes, weight(download.entry)));
      const share = [...received.values()].reduce((sum, one) => sum + one, 0) / total;
      Object.assign(this.bar, { hidden: false, value: share });
      this.button.textContent = sentence("kept_so_far", { percent: Math.floor(100 * share), size });
    };
    const work = async () => {
      for (let next = lacking.shift(); next; next = lacking.shift()) {
        const download = next;
        try {
          await download.keep((bytes) => count(download, bytes));
        } catch (error) {
          lacking.length = 0;
          throw error;
        }
        count(download, Infinity);
      }
    };
    for (const outcome of await Promise.allSettled(Array.from({ length: AT_ONCE }, work)))
      if (outcome.status === "rejected") throw outcome.reason;
  }
}

// The frame of a dashboard under Voilà. It starts Voilà, holds on to the kernel, and says so when either fails.
"use strict";

// anywidget calls this, and Safari has it only from 17.4.
AbortSignal.any ??= (signals) => {
  const either = new AbortController();
  for (const signal of signals) {
    if (signal.aborted) either.abort(signal.reason);
    signal.addEventListener("abort", () => either.abort(signal.reason), { signal: either.signal });
  }
  return either.signal;
};

// anywidget reports this when a script takes over two seconds to load. It draws the widget all the same, and our
// widgets get their data over a channel of their own.
addEventListener("unhandledrejection", (event) => {
  if (event.reason?.message === "[anywidget] Failed to initialize model.") event.preventDefault();
});

// Voilà starts on the page's `load`, from a script that may itself arrive after that. It would then never start.
addEventListener("load", () => {
  const listen = window.addEventListener.bind(window);
  /** @param {string} type @param {EventListener} listener @param {AddEventListenerOptions} [options] */
  const listenLate = (type, listener, options) =>
    type === "load" ? setTimeout(listener, 0, new Event(type)) : listen(type, listener, options);
  Object.assign(window, { addEventListener: listenLate });
});

const START_MS = 120_000;

const dashboard = {
  /** @type {import("../../../reports/static/results.js").Results | null} */
  results: null,

  /** @param {string} socket The path of the kernel's presence. @param {string} voila That of Voilà's front end. */
  async follow(socket, voila) {
    const presence = new WebSocket(location.origin.replace("http", "ws") + socket);
    // A page that is being left gives up its kernel a moment before it goes, and need not say so.
    presence.onclose = () => setTimeout(() => this.stopped(), 500);
    addEventListener("pagehide", () => {
      presence.onclose = null;
      presence.close();
    });
    // A page that the browser has kept for Back has lost its kernel.
    addEventListener("pageshow", (event) => event.persisted && location.reload());
    part("#loading").hidden = true;

    // Voilà is large, so the first chart goes first.
    await window.kaarttafelOpening?.drawn();
    document.head.append(
      Object.assign(document.createElement("script"), { src: voila, onerror: () => this.stopped() }),
    );
    setTimeout(() => (window.kaarttafelOpening || !part("#rendered_cells .jp-OutputArea")) && this.stopped(), START_MS);
  },

  /** An opening view works by itself, so it only gets a note. Live controls are of no use without their kernel. */
  stopped() {
    const opening = window.kaarttafelOpening;
    if (opening?.isUsed) return;
    if (opening) opening.isUsed = true;
    const notice = part(opening ? "#without-voila" : "#stopped");
    notice.hidden = false;
    part("#loading").hidden = true;
    for (const button of parts("button", notice)) button.onclick = () => location.reload();
    if (opening) return;
    this.results?.warn("", true);
    for (const main of parts("main")) main.inert = true;
  },
};

addEventListener("kaarttafel-live", (event) => {
  dashboard.results = /** @type {CustomEvent} */ (event).detail;
  document.getElementById("opening")?.remove();
  document.title = `${part("#rendered_cells h1")?.textContent} · Kaarttafel`;
});

beforeFollowing("[data-same-settings]", (link) =>
  Object.assign(link, { search: location.search, hash: location.hash }),
);
beforeFollowing(".brand, [data-to-book]", (link) => {
  const code = new URLSearchParams(location.search).get("class");
  if (code) link.search = String(new URLSearchParams({ class: code }));
});

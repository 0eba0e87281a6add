// Stands in the head of every exported page, in the JavaScript of 2009, so that it runs whatever else fails.
// It has the page's one notice, knows a browser that is too old, and watches the page's own scripts and styles.
(function () {
  "use strict";
  var WORDS = /** @type {Record<string, string>} */ ({});
  var STALL_MS = 20000;
  var RELOADS = "kaarttafel.reloads";

  var isTooOld = true;
  try {
    isTooOld = !(
      "Tag" in WebAssembly &&
      window.Worker &&
      HTMLScriptElement.supports("importmap") &&
      CSS.supports("selector(:has(a))")
    );
  } catch (_) {
    // It lacks even the means to ask.
  }

  /** @param {string} tag @param {Element} parent @param {string} [text] */
  function add(tag, parent, text) {
    var element = parent.appendChild(document.createElement(tag));
    if (text) element.textContent = text;
    return element;
  }

  /** @type {HTMLElement | null} */
  var box = null;
  var told = "";
  /** This script's own notice, which shows when there is no other. @type {import("./export.js").Notice | null} */
  var own = null;

  /** @param {import("./export.js").Notice | null} notice */
  function tell(notice) {
    notice = notice || own;
    if (box && box.parentNode && (!notice || notice.text !== told)) box.parentNode.removeChild(box);
    if (!notice) return;
    if (!box || !box.parentNode) {
      var made = add("div", document.body || add("body", document.documentElement));
      box = made;
      told = notice.text;
      made.className = "page-notice";
      made.setAttribute("role", notice.buttons ? "alert" : "status");
      add("p", made, notice.text);
      (notice.buttons || []).forEach(function (button) {
        add("button", made, button[0]).onclick = button[1];
      });
      if (!notice.buttons) add("b", made).setAttribute("aria-hidden", "true");
    }
    var percent = box.querySelector("b");
    if (percent) percent.textContent = notice.share === 1 ? "" : Math.floor(100 * (notice.share || 0)) + "%";
  }

  function withdraw() {
    if (!own) return;
    own = null;
    tell(null);
  }

  window.kaarttafelGuard = { isTooOld: isTooOld, words: WORDS, tell: tell };

  if (isTooOld) {
    // A page of text reads well enough. The engine's own script says the same, if it runs at all.
    document.addEventListener("DOMContentLoaded", function () {
      if (!document.querySelector(".kaarttafel, .plot, [data-report]")) return;
      own = { text: WORDS.too_old, buttons: [[WORDS.close, withdraw]] };
      tell(own);
    });
  }
  if (isTooOld || location.protocol === "file:") return;

  var hasPreload = document.createElement("link").relList.supports("modulepreload");
  var FILES = "script[src]:not(#plotly), link[rel=stylesheet]" + (hasPreload ? ", link[rel=modulepreload]" : "");
  /** @type {unknown[]} */
  var arrived = [];
  var stall = setTimeout(stalled, STALL_MS);
  var isOver = false;
  var isLeaving = false;

  /** @param {string} selector */
  function isAwaiting(selector) {
    return [].some.call(document.querySelectorAll(selector), function (file) {
      return arrived.indexOf(file) < 0;
    });
  }

  /** The only way to ask again for a page's scripts is to reload it. @param {number} most */
  function reloadOrTell(most) {
    if (isLeaving) return;
    try {
      var reloads = Number(sessionStorage.getItem(RELOADS));
      if (reloads < most && navigator.onLine) {
        sessionStorage.setItem(RELOADS, String(reloads + 1));
        return setTimeout(location.reload.bind(location), 500 + 1000 * reloads);
      }
      sessionStorage.removeItem(RELOADS);
    } catch (_) {
      // Without a count it could reload for ever.
    }
    // Nothing is drawn while a style sheet is awaited.
    if (!document.body || isAwaiting("link[rel=stylesheet]")) window.stop();
    own = {
      text: WORDS.page_cut,
      buttons: [
        [WORDS.retry, location.reload.bind(location)],
        [WORDS.close, withdraw],
      ],
    };
    tell(own);
  }

  // Following a link breaks off the downloads, and a reload must not call the reader back.
  function leave() {
    isLeaving = true;
  }

  function stalled() {
    reloadOrTell(1);
  }

  /** @param {Event} event */
  function note(event) {
    var isFile = event.target instanceof Element && event.target.matches(FILES);
    if (isOver || !(isFile || event.type === "DOMContentLoaded")) return;
    clearTimeout(stall);
    arrived.push(event.target);
    isOver = event.type === "error" || (document.readyState !== "loading" && !isAwaiting(FILES));
    if (event.type === "error") return void setTimeout(reloadOrTell, 0, 2);
    if (!isOver) stall = setTimeout(stalled, STALL_MS);
    if (!isOver) return;
    withdraw();
    removeEventListener("beforeunload", leave);
    try {
      sessionStorage.removeItem(RELOADS);
    } catch (_) {
      // Then nothing was counted.
    }
  }

  addEventListener("beforeunload", leave);
  ["load", "error", "DOMContentLoaded"].forEach(function (type) {
    document.addEventListener(type, note, true);
  });
})();

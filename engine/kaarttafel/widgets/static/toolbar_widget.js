// The part of a dashboard that needs the browser: its link, printing, saving, and looking stale without a kernel.

import { el } from "../../table/static/dom.js";
import { copyText, linkFragment, saveFile } from "../../table/static/sharing.js";
import { watchTheme } from "../../table/static/theme.js";
import { wordsIn } from "../../table/static/words.js";
import { keepAccessible } from "./access.js";

/** @import { Download } from "../../table/static/view.js" */
/** @import { Live, Model } from "./widget.js" */

/**
 * @typedef {Model<
 *   { lang: string, words: Record<string, string>, query: string, address: string, yields: string },
 *   { turn?: string, file?: Download }
 * >} ToolbarModel
 */

const SILENCE_MS = 4000;
const COPIED_MS = 2000;

/** The name and the rule code of the group that this browser keeps. A dashboard only reads it. */
function keptGroup() {
  const classCode = new URLSearchParams(location.search).get("class")?.trim().toUpperCase();
  try {
    const { code, name } = JSON.parse(localStorage[`kaarttafel.group${classCode ? `.${classCode}` : ""}`]).state;
    return typeof code === "string" ? { code, name: String(name ?? "") } : undefined;
  } catch {
    return undefined;
  }
}

/** From a reader's change until the kernel has confirmed it, the results look stale. That needs no connection. */
class Confirmation {
  turn = "";
  timer = 0;
  /** @type {Map<string, (value?: undefined) => void>} */
  waiting = new Map();

  /** @param {ToolbarModel} model @param {HTMLElement} dashboard */
  constructor(model, dashboard) {
    this.model = model;
    this.dashboard = dashboard;
    this.notice = el("p.kt-text.kt-silent", { "data-tone": "hint", role: "alert" }, model.get("words").silent);
    model.on("msg:custom", ({ turn }) => turn && this.hear(turn));
  }

  /** @param {object} message @param {boolean} doubtful Whether the message may change the results. */
  tell(message, doubtful) {
    this.turn = Math.random().toString(36);
    if (doubtful) {
      this.dashboard.dataset.unconfirmed = "";
      const sayWhy = () => this.dashboard.querySelector(".kt-verdict")?.prepend(this.notice);
      this.timer ||= setTimeout(sayWhy, SILENCE_MS);
    }
    this.model.send({ ...message, turn: this.turn });
    return new Promise((resolve) => this.waiting.set(this.turn, resolve));
  }

  /** @param {string} turn */
  hear(turn) {
    this.waiting.get(turn)?.();
    this.waiting.delete(turn);
    if (turn !== this.turn) return;
    clearTimeout(this.timer);
    this.timer = 0;
    this.notice.remove();
    delete this.dashboard.dataset.unconfirmed;
  }

  watch() {
    // After the control's own message.
    const doubt = () => setTimeout(() => this.tell({}, true));
    for (const kind of ["input", "change", "click"])
      this.dashboard.addEventListener(
        kind,
        (event) => {
          const target = /** @type {Element} */ (event.target);
          const part = kind === "click" ? ".jupyter-button, .kt-field button" : ".kt-controls";
          if (target.closest(part) && !target.closest(".kt-toolbar")) doubt();
        },
        true,
      );
    // A stock slider fires no event.
    new MutationObserver((moves) =>
      moves.some(({ target, oldValue }) => {
        const now = /** @type {Element} */ (target).getAttribute("aria-valuenow");
        return oldValue && oldValue !== now && doubt();
      }),
    ).observe(this.dashboard, { subtree: true, attributeFilter: ["aria-valuenow"], attributeOldValue: true });
  }
}

/** @param {ToolbarModel} model */
function keepAddress(model) {
  if (model.get("query")) history.replaceState(history.state, "", model.get("query"));
}

/** @param {ToolbarModel} model */
function drawButtons(model) {
  const [words, common] = [model.get("words"), wordsIn(model.get("lang"))];
  const copy = el("button.jupyter-button", { type: "button", "aria-live": "polite" }, words.copy);
  copy.onclick = async () => {
    const address = new URL(model.get("query"), model.get("address") || location.href).href;
    if (!(await copyText(address))) return void prompt(common.copy_yourself, address);
    copy.textContent = common.copied;
    setTimeout(() => copy.replaceChildren(words.copy), COPIED_MS);
  };
  const paper = el("button.jupyter-button", { type: "button", onclick: () => print() }, words.print);
  return el("div.kt-toolbar", {}, model.get("query") && [copy, paper]);
}

/** @param {ToolbarModel} model @param {HTMLElement} dashboard */
function joinDashboard(model, dashboard) {
  dashboard.lang = model.get("lang");
  dashboard.dataset.lmSuppressShortcuts = "true";
  const endings = [
    watchTheme((theme) => dashboard.setAttribute("data-kt-theme", theme)),
    keepAccessible(dashboard, model.get("words").settings),
  ];
  const confirmation = new Confirmation(model, dashboard);
  confirmation.watch();
  const group = model.get("query") ? keptGroup() : undefined;
  const fragment = model.get("query") ? linkFragment() : "";
  const givesWay = Boolean(group && model.get("yields") && group.code !== model.get("yields"));
  dashboard.toggleAttribute("data-awaits-link", Boolean(fragment));
  confirmation.tell({ group, fragment }, givesWay).then(() => {
    dashboard.removeAttribute("data-awaits-link");
    // A link of an earlier release has people's data in its query.
    if (model.get("query").includes("#")) keepAddress(model);
  });
  /** @type {Live} */
  const detail = { replay: (changes) => confirmation.tell({ changes }, changes.length > 0) };
  dashboard.dispatchEvent(new CustomEvent("kt-live", { bubbles: true, detail }));
  return endings;
}

export default {
  /** Once, however often the dashboard is shown. @param {{ model: ToolbarModel }} widget */
  initialize({ model }) {
    model.on("msg:custom", ({ file }) => file && saveFile(file));
    model.on("change:query", () => keepAddress(model));
    // A link that differs from this page only in its fragment loads no new page by itself.
    addEventListener("hashchange", () => model.get("query") && linkFragment() && location.reload());
  },

  /** @param {{ model: ToolbarModel, el: HTMLElement }} widget */
  render({ model, el: holder }) {
    holder.replaceChildren(drawButtons(model));
    /** @type {(() => void)[]} */
    let endings = [];
    // A widget is drawn before it is put in its place.
    let asked = 0;
    const look = () => {
      const dashboard = /** @type {HTMLElement | null} */ (holder.closest(".kt-dashboard"));
      if (dashboard?.isConnected) endings = joinDashboard(model, dashboard);
      else asked = setTimeout(look, 20);
    };
    look();
    return () => {
      clearTimeout(asked);
      for (const end of endings) end();
    };
  },
};

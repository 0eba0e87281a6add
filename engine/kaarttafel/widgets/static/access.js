// What the stock ipywidgets lack for a keyboard and a screen reader: a slider has no name, and a fold takes no key.

import { findAll } from "../../table/static/dom.js";

/** @param {Element | null} node @param {Record<string, string | boolean>} attributes */
function give(node, attributes) {
  for (const [name, value] of Object.entries(attributes))
    if (node?.getAttribute(name) !== String(value)) node?.setAttribute(name, String(value));
}

/** @param {HTMLElement} dashboard @param {string} controlsName */
function mend(dashboard, controlsName) {
  give(dashboard.querySelector(".kt-controls"), { role: "group", "aria-label": controlsName });
  for (const slider of findAll(dashboard, ".widget-slider")) {
    give(slider.querySelector(".noUi-handle"), { "aria-label": slider.querySelector("label")?.textContent ?? "" });
    give(slider.querySelector(".widget-readout"), { inert: "" });
  }
  for (const header of findAll(dashboard, "div.jupyter-widget-Collapse-header")) {
    const open = Boolean(header.parentElement?.classList.contains("jupyter-widget-Collapse-open"));
    give(header, { role: "button", tabindex: "0", "aria-expanded": open });
  }
  for (const row of findAll(dashboard, ".kt-explained")) {
    const about = row.querySelector(":scope > .kt-about")?.textContent ?? "";
    give(row.querySelector("input, select, .noUi-handle"), { "aria-description": about });
  }
}

/** Keeps mending as widgets come and go. @param {HTMLElement} dashboard @param {string} controlsName */
export function keepAccessible(dashboard, controlsName) {
  let asked = 0;
  const observer = new MutationObserver(() => {
    cancelAnimationFrame(asked);
    asked = requestAnimationFrame(() => mend(dashboard, controlsName));
  });
  observer.observe(dashboard, { subtree: true, childList: true, attributeFilter: ["class"] });
  dashboard.addEventListener("keydown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    if (!target.matches("div.jupyter-widget-Collapse-header") || !["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    target.click();
  });
  mend(dashboard, controlsName);
  return () => observer.disconnect();
}

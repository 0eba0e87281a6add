// What every page of the book has: its settings, the contents on a phone, and printing.
"use strict";

const settings = JSON.parse(part("#site-settings").textContent);

/** @type {Site} */
const site = {
  root: new URL(settings.root, location.href).href,
  lang: document.documentElement.lang,
  limit: settings.limit,
  say: (key, values = {}) => String(settings.words[key]).replace(/\{(\w+)\}/g, (_, name) => String(values[name])),
};

/** @param {string} tag @param {object} properties @param {(Node | string)[]} children */
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

{
  const menu = part("#menu");
  const contents = part("#contents");

  const showCurrent = () => {
    const [current] = parts("[aria-current]", contents);
    if (current) contents.scrollTop = current.offsetTop - contents.clientHeight / 2;
  };

  /** @param {boolean} open */
  const unfold = (open) => {
    menu.setAttribute("aria-expanded", String(open));
    document.body.classList.toggle("menu-open", open);
    part("#page").inert = open;
    showCurrent();
  };

  showCurrent();
  menu.addEventListener("click", () => unfold(menu.getAttribute("aria-expanded") === "false"));
  matchMedia("(min-width: 60rem)").addEventListener("change", () => unfold(false));
  addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !document.body.classList.contains("menu-open")) return;
    unfold(false);
    menu.focus();
  });

  document.getElementById("print")?.addEventListener("click", () => print());

  // Paper cannot be unfolded.
  addEventListener("beforeprint", () => {
    const closed = parts("details:is(.answer, .basis, .more):not([open])");
    for (const fold of closed) fold.toggleAttribute("open");
    const close = () => {
      for (const fold of closed) fold.removeAttribute("open");
    };
    addEventListener("afterprint", close, { once: true });
  });

  // What scrolls sideways must be within reach of the keyboard.
  for (const table of parts("article table")) {
    const scroller = make("div", { className: "scroller" });
    table.replaceWith(scroller);
    scroller.append(table);
  }
  const sizes = new ResizeObserver((changes) => {
    for (const { target } of changes) {
      if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
      else target.removeAttribute("tabindex");
    }
  });
  for (const wide of parts("article .scroller, article pre")) sizes.observe(wide);

  if (!kaarttafelHost.dashboards) {
    for (const link of parts("a.dashboard-link")) {
      const page = `${site.root}${site.lang}/dashboards/`;
      link.setAttribute("href", String(link.getAttribute("href")).replace(/^.*dashboards\/(\w+)/, `${page}$1.html`));
    }
  }
}

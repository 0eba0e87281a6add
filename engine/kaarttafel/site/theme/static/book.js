// What every page of the book has: its settings, the contents on a phone, and printing.
"use strict";

const site = JSON.parse(document.getElementById("site-settings").textContent);
site.root = new URL(site.root, location.href).href;
site.lang = document.documentElement.lang;
site.say = (key, values = {}) => site.words[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);

{
  const menu = document.getElementById("menu");
  const contents = document.getElementById("contents");

  const showCurrent = () => {
    const current = contents.querySelector("[aria-current]");
    if (current) contents.scrollTop = current.offsetTop - contents.clientHeight / 2;
  };

  const unfold = (open) => {
    menu.setAttribute("aria-expanded", open);
    document.body.classList.toggle("menu-open", open);
    document.getElementById("page").inert = open;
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

  // What scrolls sideways must be within reach of the keyboard.
  for (const table of document.querySelectorAll("article table")) {
    const scroller = Object.assign(document.createElement("div"), { className: "scroller" });
    table.replaceWith(scroller);
    scroller.append(table);
  }
  const sizes = new ResizeObserver((changes) => {
    for (const { target } of changes) {
      if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
      else target.removeAttribute("tabindex");
    }
  });
  for (const wide of document.querySelectorAll("article .scroller, article pre")) sizes.observe(wide);

  if (!kaarttafelHost.dashboards) {
    for (const link of document.querySelectorAll("a.dashboard-link")) link.href = `${site.root}${site.lang}/dashboards.html`;
  }
}

// Light or dark, and the language switch. This runs before the page is drawn, so that it never flashes.
"use strict";

// A browser may refuse storage, and what is stored may be damaged: the page then works without it.
const stored = {
  read(key) {
    try {
      const value = JSON.parse(localStorage.getItem(`kaarttafel.${key}`));
      return value?.format === 1 ? value : {};
    } catch {
      return {};
    }
  },
  write(key, value) {
    try {
      localStorage.setItem(`kaarttafel.${key}`, JSON.stringify({ format: 1, ...value }));
    } catch {
      // The choice then lasts as long as this page.
    }
  },
};

{
  const system = matchMedia("(prefers-color-scheme: dark)");
  let chosen = stored.read("theme").dark;
  let printing = false;
  const isDark = () => !printing && (typeof chosen === "boolean" ? chosen : system.matches);

  const paint = () => {
    document.documentElement.dataset.theme = isDark() ? "dark" : "light";
    document.getElementById("theme-switch")?.setAttribute("aria-pressed", isDark());
    if (document.body?.dataset.voila) document.body.dataset.jpThemeLight = !isDark();
    dispatchEvent(new Event("kaarttafel-theme"));
  };

  // Sections have other names in the other language, so an anchor travels with its place among them.
  const anchors = () => [...document.querySelectorAll("main section[id]")];

  const aim = (link) => {
    const twin = new URL(link.href);
    twin.search = location.search;
    if (twin.pathname === location.pathname || twin.searchParams.has("lang")) twin.searchParams.set("lang", link.hreflang);
    const place = anchors().findIndex((section) => `#${section.id}` === location.hash);
    twin.hash = place < 0 ? location.hash : `section-${place}`;
    link.href = twin;
  };

  paint();
  system.addEventListener("change", paint);
  for (const moment of ["beforeprint", "afterprint"]) {
    addEventListener(moment, () => {
      printing = moment === "beforeprint";
      paint();
    });
  }

  addEventListener("click", (event) => {
    if (!event.target.closest?.("#theme-switch")) return;
    chosen = !isDark();
    stored.write("theme", { dark: chosen === system.matches ? null : chosen });
    paint();
  });

  // Tables and dashboards change the address as they go, so the link is aimed when it is about to be used.
  for (const use of ["pointerdown", "focusin", "click"]) {
    addEventListener(use, (event) => {
      const link = event.target.closest?.("#language-switch");
      if (link) aim(link);
    });
  }

  addEventListener("DOMContentLoaded", () => {
    paint();
    const section = anchors()[location.hash.match(/^#section-(\d+)$/)?.[1]];
    if (section) location.replace(`#${section.id}`);
  });
}

// Light or dark, and the language switch. This runs before the page is drawn, so that it never flashes.
"use strict";

/**
 * All parts of the page that match.
 * @template {Element} [Kind=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} within
 */
function parts(selector, within = document) {
  return /** @type {Kind[]} */ ([...within.querySelectorAll(selector)]);
}

/**
 * A part that the page's template always has.
 * @template {Element} [Kind=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} within
 */
// biome-ignore lint/correctness/noUnusedVariables: the other scripts of the page use it.
function part(selector, within = document) {
  return /** @type {Kind} */ (within.querySelector(selector));
}

/**
 * Calls back when a link is about to be used. Tables and dashboards change the address as they go, so that is the
 * moment to aim it.
 * @param {string} selector
 * @param {(link: HTMLAnchorElement) => void} aim
 */
function beforeFollowing(selector, aim) {
  for (const use of ["pointerdown", "focusin", "click"]) {
    addEventListener(use, ({ target }) => {
      const link = target instanceof Element && target.closest(selector);
      if (link instanceof HTMLAnchorElement) aim(link);
    });
  }
}

// A browser may refuse storage, and what is stored may be damaged: the page then works without it.
const stored = {
  /** @param {string} key @returns {Record<string, unknown>} */
  read(key) {
    try {
      const value = JSON.parse(localStorage.getItem(`kaarttafel.${key}`) ?? "null");
      return value?.format === 1 ? value : {};
    } catch {
      return {};
    }
  },
  /** @param {string} key @param {object} value */
  write(key, value) {
    try {
      localStorage.setItem(`kaarttafel.${key}`, JSON.stringify({ format: 1, ...value }));
    } catch {
      // The choice then lasts as long as this page.
    }
  },
  /** @param {string} start All keys that begin so. */
  forget(start) {
    try {
      for (const key of Object.keys(localStorage))
        if (key.startsWith(`kaarttafel.${start}`)) localStorage.removeItem(key);
    } catch {
      // Then nothing was kept either.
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
    document.getElementById("theme-switch")?.setAttribute("aria-pressed", String(isDark()));
    if (document.body?.dataset.voila) document.body.dataset.jpThemeLight = String(!isDark());
    dispatchEvent(new Event("kaarttafel-theme"));
  };

  // Sections have other names and lengths in the other language, but both pages have the same landmarks. So a place
  // travels as the last landmark above it, and how far it lies on the way to the next.
  const landmarks = () => parts("main :is(section[id], .kaarttafel, details.answer), main > :last-child");
  /** @param {HTMLElement} landmark How far it lies below the top bar. */
  const depth = (landmark) =>
    landmark.getBoundingClientRect().top -
    Number.parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop);

  const placeNow = () => {
    const depths = landmarks().map((landmark) => (landmark.offsetParent ? depth(landmark) : Number.NaN));
    const passed = depths.lastIndexOf(Math.max(...depths.filter((found) => found < 1)));
    const onward = depths[passed] / (depths[passed] - (depths.find((found) => found >= 1) ?? 1));
    return passed < 0 || !scrollY ? "" : `place-${passed}-${Math.max(0, Math.round(100 * onward))}`;
  };

  /** @param {number} passed @param {number} percent */
  const goTo = (passed, percent) => {
    const [landmark, ...later] = landmarks().slice(passed);
    if (!landmark) return;
    const next = later.find((one) => one.offsetParent) ?? landmark;
    const align = () => scrollBy(0, depth(landmark) + ((depth(next) - depth(landmark)) * percent) / 100);
    history.replaceState(history.state, "", `#${landmark.closest("section")?.id ?? ""}`);
    // Tables and charts are still to be drawn: the place is held until the reader moves.
    const growth = new ResizeObserver(align);
    growth.observe(document.body);
    for (const move of ["wheel", "pointerdown", "keydown"]) addEventListener(move, () => growth.disconnect());
  };

  /** @param {HTMLAnchorElement} link */
  const aim = (link) => {
    const twin = new URL(link.href);
    twin.search = location.search;
    if (twin.pathname === location.pathname || twin.searchParams.has("lang"))
      twin.searchParams.set("lang", link.hreflang);
    // A fragment with parameters holds what the page shows.
    twin.hash = location.hash.includes("=") ? location.hash : placeNow();
    link.href = twin.href;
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
    if (!(event.target instanceof Element && event.target.closest("#theme-switch"))) return;
    chosen = !isDark();
    stored.write("theme", { dark: chosen === system.matches ? null : chosen });
    paint();
  });

  beforeFollowing("#language-switch", aim);

  addEventListener("DOMContentLoaded", () => {
    paint();
    const [, passed, percent] = location.hash.match(/^#place-(\d+)-(\d+)$/) ?? [];
    if (passed) goTo(Number(passed), Number(percent));
  });
}

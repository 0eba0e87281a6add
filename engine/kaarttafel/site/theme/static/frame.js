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

/**
 * Before a report is first painted: gives it the page's colours, and hides the verdict that it came with if this reader's
 * link, class or storage may give another.
 * @param {HTMLElement} element
 */
// biome-ignore lint/correctness/noUnusedVariables: `report.html` calls it.
function prepareReport(element) {
  /** @type {import("../../../reports/static/report.js").Embedded} */
  const { request, keep, has_link: hasLink, first } = JSON.parse(part("script", element).textContent);
  const pairs = location.search.slice(1).split("&");
  const query = pairs.filter((pair) => !pair.startsWith("lang=")).join("&");
  let isOther = Boolean(hasLink && ((query && query !== request.query) || location.hash.includes("=")));
  try {
    // Only the rules of Presidenten are written as a code, and only those can give way to a kept group's.
    const takesGroup = hasLink && typeof (first.form.settings.rules ?? first.form.settings.a) === "string";
    const keys = [keep, takesGroup && "kaarttafel.group"];
    isOther ||= Object.keys(localStorage).some((key) => keys.some((start) => start && key.startsWith(start)));
    isOther ||= !request.class_code && Boolean(sessionStorage.getItem("kaarttafel.class") || query.includes("class="));
  } catch {
    // Then nothing was kept either.
  }
  element.dataset.ktTheme = document.documentElement.dataset.theme;
  element.toggleAttribute("data-provisional", isOther);
  if (isOther) part("[data-verdict]", element).dataset.verdict = "running";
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

// The class link: `?class=CODE` gives everyone the same deals, and stays with a pupil from page to page.
"use strict";

const classroom = {
  code: "",

  /** @param {string | null | undefined} typed `4b`, `4B` and ` 4B ` are one class. */
  clean: (typed) => [...(typed ?? "").trim().replace(/\s+/g, " ").toUpperCase()].slice(0, 40).join(""),

  // FNV-1a, 32 bits.
  seed() {
    return new TextEncoder()
      .encode(this.code)
      .reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193) >>> 0, 0x811c9dc5);
  },

  /** @param {string} [code] */
  remember(code) {
    try {
      if (code !== undefined) sessionStorage.setItem("kaarttafel.class", code);
      return sessionStorage.getItem("kaarttafel.class");
    } catch {
      return code;
    }
  },

  /** @param {string} address @param {string} code */
  withCode(address, code) {
    const url = new URL(address);
    if (code) url.searchParams.set("class", code);
    else url.searchParams.delete("class");
    return url.href;
  },
};

classroom.code = classroom.clean(classroom.remember(new URLSearchParams(location.search).get("class") ?? undefined));

if (classroom.code) {
  history.replaceState(history.state, "", classroom.withCode(location.href, classroom.code));
  document.documentElement.dataset.classroom = "";

  const notice = part(".class-notice");
  notice.hidden = false;
  part("span", notice).textContent = site.say("in_class", { code: classroom.code });
  part("button", notice).addEventListener("click", () => {
    classroom.remember("");
    history.replaceState(null, "", classroom.withCode(location.href, ""));
    location.reload();
  });

  // A link carries the code itself, so that it also holds in a new tab and on a dashboard.
  beforeFollowing("a[href]:not([download], [href^='#'])", (link) => {
    if (link.href.startsWith(site.root) && !new URL(link.href).searchParams.has("class")) {
      link.href = classroom.withCode(link.href, classroom.code);
    }
  });
}

for (const box of parts(".class-link")) {
  const [link, copy, reach] = ["a", ".made button", ".reach"].map((selector) => part(selector, box));
  const copyWords = copy.textContent;

  /** @param {string[]} rows */
  const drawQr = (rows) => {
    const size = rows.length + 8;
    const squares = rows.flatMap((row, y) =>
      [...row].map((dark, x) => (dark === "1" ? `M${x + 4} ${y + 4}h1v1h-1z` : "")),
    );
    reach.innerHTML = `<svg role="img" viewBox="0 0 ${size} ${size}" shape-rendering="crispEdges"><path d="${squares.join("")}"/></svg>`;
    part("svg", reach).setAttribute("aria-label", site.say("qr"));
  };

  part("form", box).addEventListener("submit", async (event) => {
    event.preventDefault();
    const code = classroom.clean(/** @type {HTMLInputElement} */ (part("[name=code]", box)).value);
    const path = `${site.lang}/${box.dataset.page}.html?${new URLSearchParams({ class: code })}`;
    const answer = await kaarttafelHost.share?.(path, site).catch(() => null);
    const shared = answer ?? {};
    link.textContent = shared.address || site.root + path;
    link.setAttribute("href", link.textContent);
    if (shared.qr?.length) drawQr(shared.qr);
    else if (answer === null) reach.textContent = site.say("no_qr");
    else reach.textContent = shared.address ? "" : site.say("only_here");
    copy.textContent = copyWords;
    part(".made", box).hidden = false;
  });

  copy.addEventListener("click", () => {
    // The newer clipboard interface is missing on a plain http address, which is what a classroom has.
    getSelection()?.selectAllChildren(link);
    if (document.execCommand("copy")) copy.textContent = site.say("copied");
  });
}

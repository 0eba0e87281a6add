// Brings the tables of a page to life, on whichever host this copy of the book has.
"use strict";

{
  const source = kaarttafelHost.tableSource;
  const isRoom = document.querySelector('[data-screen="room"]') !== null;
  const module = isRoom ? "table/room.js" : "table/table.js";
  const renderer = source
    ? `data:text/javascript;charset=utf-8,${encodeURIComponent(source)}`
    : new URL(module, /** @type {HTMLScriptElement} */ (document.currentScript).src).href;

  /** @param {TableRequest} request */
  const send = async (request) => {
    if (new Blob([JSON.stringify(request)]).size > site.limit)
      return { error: site.say("too_large", { limit: site.limit / 1e6 }) };
    try {
      if (kaarttafelHost.present) return await kaarttafelHost.present(request, site);
    } catch {
      // Told below, as where there is no host at all.
    }
    return { error: site.say(kaarttafelHost.failure ?? "no_server"), failed: true };
  };

  const elements = parts("article .kaarttafel");

  /** @param {string} sentence */
  const excuse = (sentence) => {
    for (const element of elements) {
      const notice = Object.assign(document.createElement("p"), {
        className: "admonition warning",
        textContent: site.say(sentence),
      });
      notice.setAttribute("role", "status");
      element.replaceChildren(notice);
    }
  };

  /** @param {typeof import("../../../table/static/table.js")} renderer */
  const mountUnfolded = ({ mount }) => {
    const due = elements.filter(
      (element) => element.querySelector(":scope > script") && !element.closest("details:not([open])"),
    );
    for (const element of due) {
      const { request, first, keep } = JSON.parse(part("script", element).textContent);
      const { lesson } = element.dataset;
      element.replaceChildren();
      mount(element, {
        request,
        first,
        send,
        root: site.root,
        // A game that was going on before must not take the place of the class's deal.
        keep: keep && classroom.code ? `${keep}.${classroom.code}` : keep,
        visit: classroom.code ? { query: { class: classroom.code }, seed: classroom.seed() } : {},
        // The page's link is for its other tables.
        search: lesson ? "" : undefined,
        // The first view was made without this visit's seed and query.
        provisional: Boolean(kaarttafelHost.present) && !lesson,
        onView(view) {
          if (lesson && view.solved) progress.solve(lesson);
          element.dispatchEvent(new CustomEvent("kaarttafel-view", { detail: view }));
        },
      });
    }
    if (due.length) dispatchEvent(new Event("kaarttafel-tables"));
  };

  /** @param {typeof import("../../../table/static/table.js")} renderer A table in a fold waits until that opens. */
  const mountAll = (renderer) => {
    mountUnfolded(renderer);
    document.addEventListener("toggle", () => mountUnfolded(renderer), true);
    kaarttafelHost.start?.(site);
  };

  if (isRoom && !kaarttafelHost.rooms) excuse("no_rooms");
  else if (location.protocol === "file:" && !source) excuse(kaarttafelHost.dashboards ? "no_server" : "from_disk");
  else import(renderer).then(mountAll, () => excuse("no_engine"));
}

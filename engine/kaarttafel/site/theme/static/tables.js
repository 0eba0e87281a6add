// Brings the tables of a page to life, on whichever host this copy of the book has.
"use strict";

{
  const source = kaarttafelHost.tableSource;
  const renderer = source
    ? `data:text/javascript;charset=utf-8,${encodeURIComponent(source)}`
    : new URL("table.js", document.currentScript.src).href;

  const send = async (request) => {
    if (new Blob([JSON.stringify(request)]).size > site.limit) return { error: site.say("too_large", { limit: site.limit / 1e6 }) };
    try {
      return await kaarttafelHost.present(request, site);
    } catch {
      return { error: site.say(kaarttafelHost.failure ?? "no_server"), failed: true };
    }
  };

  kaarttafelHost.start?.(site);

  import(renderer).then(({ mount }) => {
    for (const element of document.querySelectorAll("article .kaarttafel")) {
      const { request, first, keep } = JSON.parse(element.querySelector("script").textContent);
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
        // The first view was made without this visit's seed and query.
        provisional: Boolean(kaarttafelHost.present) && (!lesson || location.search !== ""),
        onView: (view) => lesson && view.solved && progress.solve(lesson),
      });
    }
  });
}

// The frame of a dashboard: it keeps its kernel for as long as the page is open, and says so when the kernel is gone.
"use strict";

const dashboard = {
  follow(kernel) {
    const presence = new WebSocket(`${location.origin.replace("http", "ws")}/dashboards/presence/${kernel}`);
    // A page that is being left gives up its kernel a moment before it goes, and need not say so.
    presence.onclose = () => setTimeout(() => this.stopped(), 500);
    addEventListener("pagehide", () => {
      presence.onclose = null;
      presence.close();
    });
    // Coming back to a page that the browser kept, its kernel is gone.
    addEventListener("pageshow", (event) => event.persisted && location.reload());

    const cells = document.getElementById("rendered_cells");
    const drawn = new MutationObserver(() => {
      if (cells.querySelector(".jupyter-widgets, .lm-Widget *")) document.getElementById("loading").hidden = true;
      const heading = cells.querySelector("h1");
      if (!heading) return;
      document.title = `${heading.textContent} · Kaarttafel`;
      drawn.disconnect();
    });
    drawn.observe(cells, { childList: true, subtree: true });

    const code = new URLSearchParams(location.search).get("class");
    for (const link of code ? document.querySelectorAll(".brand, [data-to-book]") : []) {
      link.search = new URLSearchParams({ class: code });
    }
  },

  stopped() {
    const notice = document.getElementById("stopped");
    notice.hidden = false;
    notice.querySelector("button").onclick = () => location.reload();
    document.getElementById("loading").hidden = true;
    document.getElementById("rendered_cells").inert = true;
  },
};

// Which lessons the reader has solved: kept in this browser, and shown as ticks in the contents.
"use strict";

const progress = {
  solved() {
    const { solved } = stored.read("progress");
    return new Set(Array.isArray(solved) ? solved : []);
  },

  keep(solved) {
    stored.write("progress", { solved: [...solved] });
    this.show();
  },

  solve(lesson) {
    this.keep(this.solved().add(lesson));
  },

  show() {
    const solved = this.solved();
    const count = (within) => {
      const listed = ({ dataset }) => (classroom.code ? dataset.classLessons : null) ?? dataset.lessons;
      const lessons = new Set(within.flatMap((link) => listed(link).match(/\S+/g) ?? []));
      return { done: [...lessons].filter((lesson) => solved.has(lesson)).length, total: lessons.size };
    };
    const pagesIn = (element) => [...element.querySelectorAll("[data-lessons]")];
    const contents = document.getElementById("contents");

    for (const link of pagesIn(contents)) this.tick(link, count([link]));
    for (const part of contents.querySelectorAll("details")) this.tick(part.firstElementChild, count(pagesIn(part)));
    for (const box of document.querySelectorAll(".progress")) {
      const all = count(pagesIn(contents));
      Object.assign(box.querySelector("progress"), { max: all.total || 1, value: all.done });
      box.querySelector("span").textContent = site.say("progress", all);
    }
  },

  tick(element, { done, total }) {
    element.querySelector(".tick")?.remove();
    if (!done) return;
    const tick = Object.assign(document.createElement("span"), { className: done === total ? "tick whole" : "tick" });
    tick.setAttribute("role", "img");
    tick.setAttribute("aria-label", site.say(done === total ? "done" : "some_done", { done, total }));
    tick.textContent = done === total ? "✓" : `${done}/${total}`;
    element.append(tick);
  },
};

progress.show();
// Another tab, or the way back to this page, may bring news.
for (const news of ["storage", "pageshow"]) addEventListener(news, () => progress.show());
for (const reset of document.querySelectorAll(".progress button")) {
  reset.addEventListener("click", () => confirm(site.say("confirm_reset")) && progress.keep([]));
}

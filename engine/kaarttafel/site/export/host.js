// Who answers the tables in a static copy: Pyodide, in a worker that starts with the first table of a page.
"use strict";

const kaarttafelHost = {
  failure: "no_engine",
  worker: null,
  asked: 0,
  waiting: new Map(),

  start(site) {
    if (this.worker) return;
    this.worker = new Worker(new URL("engine/worker.js", site.root), { type: "module" });
    // After a failure the next question starts afresh, so that a dropped connection needs no reload.
    this.worker.onerror = () => {
      this.worker?.terminate();
      this.worker = null;
      for (const { reject } of this.waiting.values()) reject(new Error("The engine did not start"));
      this.waiting.clear();
    };
    this.worker.onmessage = ({ data: { number, answer, broken } }) => {
      if (broken) return this.worker.onerror();
      this.waiting.get(number).resolve(JSON.parse(answer));
      this.waiting.delete(number);
    };
  },

  ask(call, value, site) {
    const onlyHere = /^(localhost|.*\.localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(location.hostname);
    return new Promise((resolve, reject) => {
      this.start(site);
      this.waiting.set(++this.asked, { resolve, reject });
      this.worker.postMessage({ number: this.asked, call, values: [value, onlyHere ? "" : site.root] });
    });
  },

  present(request, site) {
    return this.ask("table", JSON.stringify(request), site);
  },

  share(path, site) {
    return this.ask("share", path, site);
  },
};

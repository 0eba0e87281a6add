// More Web Workers with the same engine, which take pieces of long work. `web_workers.py` decides which.

// Each takes about 100 MB. A phone ends a page that uses much more than 500, and Safari does not tell its memory.
const MOST_HELPERS = "deviceMemory" in navigator && Number(navigator.deviceMemory) >= 8 ? 2 : 1;

/** @typedef {{ worker: Worker, isReady: boolean, asked: Set<number> }} Helper */

export class Helpers {
  /** @type {Helper[]} */
  all = [];
  /** One that fails is not replaced for sharing work: it would fail again, and the page does without. */
  toStart = Math.min(MOST_HELPERS, (navigator.hardwareConcurrency || 1) - 1);

  /** @param {(number: number, answer: string) => void} hear Gets each answer, which is empty after a failure. */
  constructor(hear) {
    this.hear = hear;
  }

  get ready() {
    return this.all.filter((helper) => helper.isReady).length;
  }

  start() {
    while (this.toStart > 0) this.add();
  }

  /** @param {number} number @param {string} job @param {string} question */
  send(number, job, question) {
    const load = (/** @type {Helper} */ helper) => (helper.isReady ? helper.asked.size : Number.MAX_SAFE_INTEGER);
    const helper = [...this.all].sort((one, other) => load(one) - load(other))[0] ?? this.add();
    helper.asked.add(number);
    helper.worker.postMessage({ number, call: "job", values: [job, question] });
  }

  add() {
    this.toStart--;
    /** @type {Helper} */
    const helper = { worker: new Worker(location.href, { type: "module" }), isReady: false, asked: new Set() };
    const end = () => {
      helper.worker.terminate();
      this.all = this.all.filter((other) => other !== helper);
      for (const number of helper.asked) this.hear(number, "");
      helper.asked.clear();
    };
    helper.worker.onerror = (event) => {
      // Otherwise it would count as an error of the worker that started it.
      event.preventDefault();
      end();
    };
    helper.worker.onmessage = ({ data: { number, answer, failed, ready, reason } }) => {
      helper.isReady ||= Boolean(ready);
      if (reason) end();
      else if (helper.asked.delete(number)) this.hear(number, failed ? "" : answer);
    };
    this.all.push(helper);
    return helper;
  }
}

// The frames of an animation arrive faster than they are to be seen, so they wait their turn.

import { pause } from "../../table/static/dom.js";
import { calm } from "../../table/static/motion.js";

/** @import { Line } from "./report.js" */

const PATIENCE_MS = 1500;

export class Pacing {
  /** Resolves when every line so far has been shown. */
  shown = Promise.resolve();
  /** When the latest frame's time is up. */
  due = 0;
  excuse = 0;

  /**
   * With `isPatient`, the picture stays for a moment before a line that only says to wait takes its place.
   * @param {(line: Line) => void} show @param {AbortSignal} signal @param {boolean} isPatient
   */
  constructor(show, signal, isPatient) {
    this.show = (/** @type {Line} */ line) => signal.aborted || show(line);
    this.isPatient = isPatient;
  }

  /** @param {Line} line */
  hear(line) {
    if (this.isPatient && line.progress === 0) {
      if (line.result) this.excuse = setTimeout(() => this.show(line), PATIENCE_MS);
      return;
    }
    clearTimeout(this.excuse);
    if (line.pause && calm()) return;
    this.due = Math.max(this.due, performance.now()) + (line.pause ?? 0);
    const { due } = this;
    this.shown = this.shown.then(async () => {
      // A slow device skips the frames whose time is already up.
      if (line.pause && performance.now() > due) return;
      this.show(line);
      if (line.pause) await pause(due - performance.now());
    });
  }
}

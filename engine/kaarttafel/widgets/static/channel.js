// A widget's line to its kernel: see `Channel` in `browser.py`.

/** @import { Channel, Widget } from "./widget.js" */

const PATIENCE_MS = 60_000;

/** @param {Widget} widget @returns {Promise<Channel>} */
export async function openChannel({ model, host }) {
  const channel = await host.getModel(`anywidget:${model.get("channel_id")}`);
  /** @type {Map<string, (answer: never) => void>} */
  const waiting = new Map();
  // Every view of a widget hears every answer.
  channel.on("msg:custom", ({ id, answer }) => waiting.get(id)?.(answer));
  /** It fails at once if the kernel is gone, as when the page is being left. @type {Channel["ask"]} */
  const ask = (request, patience = PATIENCE_MS) => {
    const id = Math.random().toString(36);
    let timer = 0;
    return new Promise((resolve, reject) => {
      waiting.set(id, resolve);
      timer = setTimeout(() => reject(new Error("The kernel did not answer")), patience);
      channel.send({ id, request });
    }).finally(() => {
      waiting.delete(id);
      clearTimeout(timer);
    });
  };
  return { get: (name) => channel.get(name), on: (event, listener) => channel.on(event, listener), ask };
}

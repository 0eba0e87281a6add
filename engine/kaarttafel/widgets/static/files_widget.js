// A button to choose files. Each goes in a message of its own: the socket closes on one that is too large.

import { el } from "../../table/static/dom.js";

/** @import { Model } from "./widget.js" */

/** @typedef {Model<{ description: string, largest: number, most: number }>} FilesModel */

/** A file past a limit is only named, so that the kernel can say so. @param {File[]} files @param {FilesModel} model */
async function sendFiles(files, model) {
  let room = model.get("most");
  for (const [at, file] of files.entries()) {
    const fits = file.size <= Math.min(room, model.get("largest"));
    const bytes = fits ? await file.arrayBuffer().catch(() => null) : null;
    room -= bytes ? file.size : 0;
    model.send({ name: file.name, size: file.size, last: at === files.length - 1 }, undefined, bytes ? [bytes] : []);
  }
}

export default {
  /** @param {{ model: FilesModel, el: HTMLElement }} widget */
  render({ model, el: holder }) {
    const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
    input.onchange = () => {
      sendFiles([...(input.files ?? [])], model);
      // Emptied, the input takes the same file again after a repair.
      input.value = "";
    };
    // An opening view has no kernel to send to.
    const disabled = Boolean(holder.closest("#opening"));
    const tag = disabled ? "button.jupyter-button" : "button.jupyter-button.widget-upload";
    holder.replaceChildren(
      el(tag, { type: "button", disabled, onclick: () => input.click() }, model.get("description")),
    );
  },
};

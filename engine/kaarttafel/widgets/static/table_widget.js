// A live table whose presenter is the kernel.

import { mount } from "../../table/static/table.js";

const PATIENCE_MS = 60_000;

function sender(model) {
  return (request) =>
    new Promise((resolve, reject) => {
      // Every view of a widget hears every answer.
      const id = Math.random().toString(36);
      const hear = (message) => message.id === id && finish(resolve, message.answer);
      const timer = setTimeout(() => finish(reject), PATIENCE_MS);
      const finish = (settle, answer) => {
        clearTimeout(timer);
        model.off("msg:custom", hear);
        settle(answer);
      };
      model.on("msg:custom", hear);
      model.send({ id, request });
    });
}

export default {
  render({ model, el: holder }) {
    let end;
    const lay = () => {
      end?.();
      const element = document.createElement("div");
      holder.replaceChildren(element);
      end = mount(element, { ...model.get("opening"), send: sender(model) });
    };
    holder.dataset.lmSuppressShortcuts = "true";
    model.on("change:opening", lay);
    lay();
    return () => end();
  },
};

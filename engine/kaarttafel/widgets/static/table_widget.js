// A live table whose presenter is the kernel.

import { mount } from "../../table/static/table.js";
import { openChannel } from "./channel.js";

export default {
  /** @param {import("./widget.js").Widget} widget */
  async render(widget) {
    const channel = await openChannel(widget);
    let end = () => {};
    const lay = () => {
      end();
      if (widget.signal.aborted) return;
      const element = document.createElement("div");
      widget.el.replaceChildren(element);
      // A view that is made later starts where the play is.
      end = mount(element, { ...channel.get("setup"), first: channel.get("view"), send: channel.ask });
    };
    widget.el.dataset.lmSuppressShortcuts = "true";
    channel.on("change:setup", lay);
    lay();
    return () => end();
  },
};

// One control of a dashboard that ipywidgets lacks, such as the rule form, in the table's own fields.

import { Editable } from "../../reports/static/editable.js";
import { el } from "../../table/static/dom.js";
import { wordsIn } from "../../table/static/words.js";
import { openChannel } from "./channel.js";

export default {
  /** @param {import("./widget.js").Widget} widget */
  async render(widget) {
    const channel = await openChannel(widget);
    const [{ lang, root }, name] = [channel.get("setup"), widget.model.get("name")];
    // The control without a name is the report's notice.
    const element = name ? el("div.kt-control") : el("div.kt-notice", { role: "alert" });
    widget.el.replaceChildren(element);
    widget.el.dataset.lmSuppressShortcuts = "true";
    const act = (/** @type {object} */ action) => channel.ask(action).catch(() => ({ error: wordsIn(lang).silent }));
    const control = new Editable(element, { lang, root, act });
    const show = () => control.show(channel.get("form")[name] ?? []);
    channel.on("change:form", show);
    show();
    return () => control.close();
  },
};

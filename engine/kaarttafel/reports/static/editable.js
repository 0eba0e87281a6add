// Blocks of a report on the table's surface. Each field and button sends an edit, and a refusal stands beside it.

import { el } from "../../table/static/dom.js";
import { Surface, everyBlock } from "../../table/static/surface.js";

/** @import { Draft, Painter } from "../../table/static/surface.js" */
/** @import { Block, Field } from "../../table/static/view.js" */
/** @import { Act, Action, Part, Shortcut, Shortcuts } from "./report.js" */

const LARGEST_UPLOAD = 5_000_000;

/** @param {File} file @returns {Promise<string | null>} */
function inBase64(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(";base64,")[1] ?? "");
    reader.onerror = () => resolve(null);
    reader.readAsDataURL(file);
  });
}

/** Whether this block is the field, or has the button, that sends this name. @param {Part} block @param {string} name */
function sends(block, name) {
  if (block.type === "field") return block.name === name || (block.kind === "files" && name.startsWith(block.name));
  if (block.type === "shortcuts") return block.shortcuts.some(({ press }) => name in press);
  return block.type === "buttons" && block.buttons.some(({ args }) => name in Object(Object(args).values));
}

/** @param {Part[]} blocks @param {Part | undefined} after @param {Part} added @returns {Part[]} */
function inserted(blocks, after, added) {
  if (!after) return [...blocks, added];
  return blocks.flatMap((block) => {
    if (block === after) return [block, added];
    return "blocks" in block ? /** @type {Part} */ ({ ...block, blocks: inserted(block.blocks, after, added) }) : block;
  });
}

/** The names of the folds that the report opens, the innermost first. @param {Part[]} blocks */
function openFolds(blocks) {
  const all = everyBlock(/** @type {Block[]} */ (blocks));
  return all.flatMap((block) => (block.type === "fold" && block.open ? [block.name] : [])).reverse();
}

export class Editable {
  /** @type {Part[]} */
  blocks = [];
  /** @type {{ name: string, text: string } | null} */
  refusal = null;
  /** Drafts that have been answered. The box that has the focus keeps its own text. @type {Map<string, Draft>} */
  answered = new Map();

  /**
   * @param {HTMLElement} element
   * @param {{ lang: string, root: string, act: Act, painters?: object, onRedraw?: () => void }} options
   */
  constructor(element, { lang, root, act, painters, onRedraw }) {
    this.act = act;
    const own = {
      // The verdict is the one status of a report.
      status: () => el("div", { hidden: true }),
      refusal: (/** @type {{ text: string }} */ { text }) =>
        el("p.kt-text", { "data-tone": "bad", role: "alert" }, text),
      shortcuts: (/** @type {Shortcuts} */ block) => this.drawShortcuts(block),
    };
    this.surface = new Surface(element, {
      lang,
      root,
      painters: /** @type {Record<string, Painter>} */ (/** @type {unknown} */ ({ ...own, ...painters })),
      onPress: ({ args }) => this.send({ action: "edit", ...args }),
      onChange: (field) => this.send({ action: "edit", values: { [field.name]: String(this.surface.valueOf(field)) } }),
      onFiles: (field, files) => this.upload(field, files),
      onRedraw,
    });
  }

  /** @param {Part[]} blocks */
  show(blocks) {
    if (JSON.stringify(blocks) === JSON.stringify(this.blocks)) return;
    // A fold that the report opens is then the reader's: it must not close under a hand that is at work in it.
    for (const name of openFolds(blocks)) this.surface.unfolded.set(name, true);
    Object.assign(this, { blocks, refusal: null });
    this.draw();
  }

  draw() {
    const { surface, refusal } = this;
    surface.forget([...this.answered].filter(([name]) => !surface.isTypingIn(name)));
    const all = everyBlock(/** @type {Block[]} */ (this.blocks));
    const refused = refusal ? all.find((block) => sends(block, refusal.name)) : undefined;
    const blocks = refusal ? inserted(this.blocks, refused, { type: "refusal", text: refusal.text }) : this.blocks;
    surface.show(/** @type {Block[]} */ (blocks));
  }

  /** Whether the action was accepted. @param {Action} action */
  async send(action) {
    const [name = ""] = Object.keys(action.values ?? {});
    const draft = this.surface.drafts.get(name);
    const before = new Map(this.surface.unfolded);
    const { error } = await this.act(action);
    if (draft) this.answered.set(name, draft);
    this.refusal = error ? { name, text: error } : null;
    this.draw();
    const opened = openFolds(this.blocks).find((fold) => !before.get(fold));
    if (opened)
      this.surface.element.querySelector(`[data-fold="${opened}"] > summary`)?.scrollIntoView({ block: "center" });
    return !error;
  }

  /**
   * One file in each edit, since a kernel's socket closes on a message over 10 MiB. A file that cannot be sent is
   * named last, so that its refusal stays in view.
   * @param {Field} field
   * @param {File[]} files
   */
  async upload(field, files) {
    let unsent = "";
    for (const file of files) {
      const content = file.size > LARGEST_UPLOAD ? null : await inBase64(file);
      if (content === null) unsent = `${file.size > LARGEST_UPLOAD ? "too_large" : "unreadable"}.${file.name}`;
      else if (!(await this.send({ action: "edit", values: { [`${field.name}.add.${file.name}`]: content } }))) return;
    }
    if (unsent) await this.send({ action: "edit", values: { [`${field.name}.${unsent}`]: "" } });
  }

  /** @param {Shortcuts} block */
  drawShortcuts({ shortcuts }) {
    const noted = shortcuts.some(({ note }) => note);
    /** One that edits nothing stands for a function in a notebook. @param {Shortcut} shortcut */
    const press = ({ label, press: values }) => {
      this.surface.finishTyping();
      this.send(Object.keys(values).length ? { action: "edit", values } : { action: "press", label });
    };
    const row = shortcuts.map((one) => [
      el(
        "button.kt-button",
        {
          key: one.label,
          type: "button",
          "data-removes": one.removes,
          "aria-pressed": one.chosen !== null && String(one.chosen),
          onclick: () => press(one),
        },
        one.label,
      ),
      noted && el("div.kt-remark", {}, one.note),
    ]);
    const kind = noted ? "kt-noted" : shortcuts.some(({ chosen }) => chosen) ? "kt-choices" : "kt-buttons";
    return el(`div.${kind}`, { "data-small": true }, row);
  }

  close() {
    this.surface.close();
  }
}

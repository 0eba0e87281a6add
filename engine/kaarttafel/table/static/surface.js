// Blocks on a page, with all that is local to the reader: selected cards, typed text, open folds and the focus.

import { PAINTERS } from "./blocks.js";
import { el, findAll, patchChildren } from "./dom.js";
import { keyedCards } from "./hand.js";
import { prepareGlide } from "./motion.js";
import { layOnPaper } from "./sharing.js";
import { watchTheme } from "./theme.js";
import { wordsIn } from "./words.js";

/** @import { Block, Button, Field, Link, Hand, Tone, Value } from "./view.js" */

/** @typedef {{ value: Value, kind: Field["kind"] }} Draft */
/** @typedef {(block: Block, surface: Surface) => HTMLElement} Painter */
/**
 * @typedef {object} Options
 * @property {string} lang
 * @property {string} [root]
 * @property {Record<string, Painter>} [painters]
 * @property {(button: Button) => void} onPress
 * @property {(field: Field) => void} onChange
 * @property {(field: Field, files: File[]) => void} [onFiles]
 * @property {() => Promise<boolean> | null} [pending] While a request runs: whether all that was sent was taken in.
 * @property {() => void} [onRedraw]
 */

const TYPING_PAUSE_MS = 700;
const DOUBLE_TAP_MS = 400;
const CONFIRMATION_MS = 2000;
const NARROW = 480;
const TIGHTEST = 2;

/** @param {Block[]} blocks @returns {Block[]} */
export function everyBlock(blocks) {
  return blocks.flatMap((block) => [block, ...everyBlock("blocks" in block ? block.blocks : [])]);
}

export class Surface {
  /** @type {Block[]} */
  blocks = [];
  /** @type {Set<string>} */
  selected = new Set();
  /** @type {Map<string, Draft>} */
  drafts = new Map();
  /** @type {Map<string, boolean>} */
  unfolded = new Map();
  /** @type {Set<HTMLElement>} */
  slots = new Set();
  /** @type {{ field: Field, timer: number } | null} */
  typing = null;
  /** The card that had the focus last, and the label of the button that has just done its work. */
  lastCard = "";
  confirmed = "";
  /** The field whose deck is open. */
  picking = "";
  pressedAt = -Infinity;
  lastAction = "";
  lastAim = "";
  room = 0;
  /** How far the game has been tightened to fit a phone's screen. */
  tight = 0;
  id = `kt${Math.random().toString(36).slice(2)}`;

  /** @param {HTMLElement} element @param {Options} options */
  constructor(element, { lang, root, painters, onPress, onChange, onFiles, pending, onRedraw }) {
    this.element = element;
    this.root = root;
    this.onPress = onPress;
    this.onChange = onChange;
    this.onFiles = onFiles;
    this.pending = pending;
    this.onRedraw = onRedraw;
    this.words = wordsIn(lang);
    this.painters = /** @type {Record<string, Painter>} */ ({ ...PAINTERS, ...painters });
    this.status = el("div.kt-status", { role: "status", "aria-atomic": "true" });
    this.warning = el("div.kt-warning", { role: "alert" });
    this.body = el("div.kt-blocks");
    element.classList.add("kt-surface");
    element.lang = lang;
    element.replaceChildren(this.body);
    this.width = this.body.clientWidth;
    this.endTheme = watchTheme((theme) => {
      for (const part of [element, ...this.slots]) part.dataset.ktTheme = theme;
    });
    // Redrawing inside the observer's own call would change the size that it has just reported.
    this.sizes = new ResizeObserver(() => requestAnimationFrame(() => this.resize()));
    this.sizes.observe(element);
    this.beforePrint = () => layOnPaper(this.body.querySelector('[data-style="sheet"]'));
    addEventListener("beforeprint", this.beforePrint);
  }

  close() {
    this.sizes.disconnect();
    this.endTheme();
    removeEventListener("beforeprint", this.beforePrint);
    clearTimeout(this.typing?.timer);
  }

  resize() {
    if (!this.body.clientWidth || this.body.clientWidth === this.width) return;
    this.width = this.body.clientWidth;
    this.relax();
    this.redraw();
  }

  /** @param {Block[]} blocks @returns {HTMLElement[]} */
  paint(blocks) {
    const outer = this.room;
    return blocks.map((block) => {
      this.room = this.roomInside(block, outer);
      const node = this.painters[block.type]?.(block, this);
      this.room = outer;
      return node ?? el("div");
    });
  }

  /**
   * How wide a hand in this block may be.
   * @param {Block} block
   * @param {number} room
   */
  roomInside(block, room) {
    if (!("blocks" in block)) return room;
    if (block.type !== "panel" || block.style !== "columns") return room - 36;
    const columns = Math.max(1, Math.min(block.blocks.length, Math.floor((room + 16) / 256)));
    return (room + 16) / columns - 16;
  }

  /** @param {Block[]} blocks */
  show(blocks) {
    const glide = prepareGlide(this.body);
    this.blocks = everyBlock(blocks).some(({ type }) => type === "status") ? blocks : [...blocks, { type: "status" }];
    const held = everyBlock(blocks).flatMap((block) => (block.type === "hand" ? keyedCards(block.shown) : []));
    this.selected = new Set(held.map(([key]) => key).filter((key) => this.selected.has(key)));
    this.redraw();
    glide();
  }

  isNarrow() {
    return this.room < NARROW;
  }

  redraw() {
    const focused = this.body.contains(document.activeElement) ? document.activeElement : null;
    const logs = findAll(this.body, "[data-log]");
    const scrolledBack = logs.filter((log) => log.scrollHeight - log.scrollTop - log.clientHeight > 30);
    this.room = this.width || 320;
    this.element.toggleAttribute("data-narrow", this.isNarrow());
    if (this.tight) this.element.dataset.tight = String(this.tight);
    else delete this.element.dataset.tight;
    patchChildren(this.body, this.paint(this.blocks.filter((block) => !this.paintInSlot(block))));
    const voice = this.body.querySelector(".kt-voice");
    if (voice && this.status.parentNode !== voice) voice.append(this.status, this.warning);
    this.showNewestLines(this.body, scrolledBack);
    this.holdSteady();
    if (this.tight < TIGHTEST && this.isNarrow() && this.overflows()) {
      this.relax(this.tight + 1);
      this.redraw();
    }
    if (focused instanceof HTMLElement && document.activeElement !== focused) this.refocus(focused);
    this.onRedraw?.();
  }

  /** Whether the page has a place of its own for this block, as a worksheet has under each question. @param {Block} block */
  paintInSlot(block) {
    const slot = block.type === "panel" && block.slot && document.getElementById(block.slot);
    if (!slot) return false;
    slot.classList.add("kt-surface", "kt-slot");
    slot.dataset.ktTheme = this.element.dataset.ktTheme;
    this.slots.add(slot);
    patchChildren(slot, this.paint([block]));
    return true;
  }

  /** @param {Element} within @param {Element[]} except */
  showNewestLines(within, except = []) {
    for (const log of within.querySelectorAll("[data-log]"))
      if (!except.includes(log)) log.scrollTop = log.scrollHeight;
  }

  /** The cloth, the goal above it or else the cloth again, and the last of the two rows of buttons under the hand. */
  playArea() {
    const [felt] = findAll(this.body, ":scope > .kt-felt");
    const goal = ':scope > [data-tone="goal"]:is(:first-child, [data-style="notice"]:first-child + *)';
    const [top] = findAll(this.body, `${goal}, :scope > .kt-felt`);
    return { felt, top, buttons: findAll(this.body, ":scope > .kt-hand ~ .kt-buttons").slice(0, 2).at(-1) };
  }

  overflows() {
    const { felt, top, buttons } = this.playArea();
    if (!felt || !buttons) return false;
    // On a page's first screen, all that stands above the cloth must fit too.
    if (this.element.closest("[data-first-screen]"))
      return buttons.getBoundingClientRect().bottom + scrollY > innerHeight;
    const covered = parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop) || 0;
    return buttons.getBoundingClientRect().bottom - top.getBoundingClientRect().top > innerHeight - covered;
  }

  /** During play the cloth, the status and the hand never shrink, so that the buttons stay under the finger. */
  holdSteady() {
    if (!this.body.querySelector(".kt-felt")) return this.relax();
    for (const node of findAll(this.body, "[data-steady]")) {
      node.tallest = Math.max(node.tallest ?? 0, node.offsetHeight);
      node.style.minHeight = `${node.tallest}px`;
    }
  }

  relax(tight = 0) {
    this.tight = tight;
    for (const node of findAll(this.body, "[data-steady]")) {
      node.tallest = 0;
      node.style.minHeight = "";
    }
  }

  /** @param {HTMLElement} lost */
  refocus(lost) {
    const heirs = [
      lost.id && `[id="${lost.id}"]`,
      lost.dataset.action && `[data-action="${CSS.escape(lost.dataset.action)}"]`,
      lost.dataset.card && '[data-card][tabindex="0"]',
      "[data-primary]:not([data-guarded])",
      ".kt-voice",
    ];
    const heir = lost.isConnected ? lost : heirs.flatMap((choice) => (choice ? findAll(this.body, choice) : [])).at(0);
    heir?.focus({ preventScroll: true });
  }

  /** @param {string} text @param {Tone} tone */
  say(text, tone = "plain") {
    this.status.dataset.tone = tone;
    // A refusal that is repeated must be heard again, so it gets a new text node.
    if (tone === "bad" || this.status.textContent !== text) this.status.textContent = text;
  }

  /** A warning stays under the status until it is taken back with an empty text. @param {string} text */
  warn(text) {
    if (this.warning.textContent !== text) this.warning.textContent = text;
  }

  /** After a press far down a long form, the answer may stand where the reader cannot see it. */
  revealStatus() {
    this.status.scrollIntoView({ block: "nearest" });
  }

  /** When a form turns into a game or back, all from its top to its first buttons should be in view. */
  revealStart() {
    const buttons = this.playArea().buttons ?? this.body.querySelector(".kt-buttons") ?? this.status;
    const hidden = this.element.getBoundingClientRect().top < 0 || buttons.getBoundingClientRect().bottom > innerHeight;
    if (hidden) (this.playArea().top ?? this.element).scrollIntoView({ block: "start" });
  }

  /** Whoever comes back on a phone to a game near the top of its page wants the game, not the words above it. */
  revealOnArrival() {
    const isNearTop = scrollY === 0 && this.element.getBoundingClientRect().top < innerHeight / 2;
    if (isNearTop && this.isNarrow() && this.playArea().buttons) this.revealStart();
  }

  /**
   * For a moment, the button with this label says that it has done its work.
   * @param {string} label
   * @param {string} words
   */
  confirm(label, words) {
    const spoken = el("span.kt-unseen", {}, ` ${words}`);
    this.status.append(spoken);
    this.confirmed = label;
    this.redraw();
    setTimeout(() => {
      spoken.remove();
      this.confirmed = "";
      this.redraw();
    }, CONFIRMATION_MS);
  }

  /** @param {string} key @param {Hand["select"]} how */
  select(key, how) {
    if (!this.selected.delete(key)) {
      if (how === "one") this.selected.clear();
      this.selected.add(key);
    }
    this.redraw();
  }

  selectedCards() {
    const hand = everyBlock(this.blocks)
      .filter((block) => block.type === "hand")
      .find(({ select }) => select !== "none");
    return keyedCards(hand?.shown ?? []).flatMap(([key, { card }]) => (this.selected.has(key) ? [card] : []));
  }

  /**
   * A `small` button may be tapped in quick succession, but not one that has just taken another's place.
   * @param {Button} button
   */
  press(button, secondTap = false, small = false) {
    const aim = JSON.stringify(button.args);
    const isRepeat = button.quick ? aim === this.lastAim : secondTap && !(small && button.action === this.lastAction);
    if (isRepeat && performance.now() - this.pressedAt < DOUBLE_TAP_MS) return;
    this.lastAction = button.action;
    this.lastAim = aim;
    this.pressedAt = performance.now();
    if (button.action === "print") return this.afterTyping(() => print());
    this.finishTyping();
    this.onPress(button);
  }

  /**
   * Printing and links must hold what was typed a moment ago. If that is refused, the refusal is shown instead.
   * @param {() => unknown} work
   */
  async afterTyping(work) {
    this.finishTyping();
    const pending = this.pending?.();
    if (!pending || (await pending)) work();
    else this.revealStatus();
  }

  /** The link that stands in this one's place now, after any number of answers. @param {Link} link */
  latest(link) {
    /** @param {Link} other */
    const place = (other) => `${other.copy} ${other.address.split(/[?#]/)[0]}`;
    const links = everyBlock(this.blocks).filter((block) => block.type === "link");
    const alike = links.filter((other) => place(other) === place(link));
    return alike.find((other) => other.label === link.label) ?? alike[0] ?? link;
  }

  /** @param {Field} field */
  valueOf(field) {
    return (this.drafts.get(field.name) ?? field).value;
  }

  fieldValues() {
    const fields = everyBlock(this.blocks).filter((block) => block.type === "field");
    /** @param {Field} field */
    const given = (field) =>
      field.kind === "switch" ? Boolean(this.valueOf(field)) : String(this.valueOf(field) ?? "");
    return Object.fromEntries(fields.map((field) => [field.name, given(field)]));
  }

  /** @param {Field} field @param {Value} value */
  edit(field, value, { typing = false } = {}) {
    if (this.typing?.field.name !== field.name) this.finishTyping();
    clearTimeout(this.typing?.timer);
    this.drafts.set(field.name, { value, kind: field.kind });
    this.typing = { field, timer: setTimeout(() => this.finishTyping(), TYPING_PAUSE_MS) };
    if (!typing || field.kind === "slider") this.redraw();
    if (!typing) this.finishTyping();
  }

  finishTyping() {
    if (!this.typing) return;
    const { field, timer } = this.typing;
    clearTimeout(timer);
    this.typing = null;
    if (field.sends) this.onChange(field);
  }

  /**
   * Enter in a box sends it, or else presses the main button that follows it.
   * @param {Field} field
   * @param {HTMLElement} input
   */
  submit(field, input) {
    if (field.sends) return this.finishTyping();
    /** @param {HTMLElement} button */
    const follows = (button) => input.compareDocumentPosition(button) & Node.DOCUMENT_POSITION_FOLLOWING;
    for (let around = input.parentNode; around && this.body.contains(around); around = around.parentNode) {
      const main = findAll(around, "[data-primary]").find(follows);
      if (main) return main.click();
    }
  }

  /**
   * Forgets these drafts, unless the reader has changed them since.
   * @param {[string, Draft][]} drafts
   */
  forget(drafts) {
    for (const [name, draft] of drafts) if (this.drafts.get(name) === draft) this.drafts.delete(name);
  }

  /** @param {string} name */
  isTypingIn(name) {
    const focused = document.activeElement;
    return [this.body, ...this.slots]
      .flatMap((part) => findAll(part, ".kt-input:not(select)"))
      .some((box) => box === focused && box.getAttribute("name") === name);
  }
}

// Inputs. What the reader has changed is a draft of the surface until an answer has taken it in.

import { STAR, pip } from "./artwork.js";
import { inkOf, suitOf } from "./cards.js";
import { drawing, el, rove } from "./dom.js";

/** @import { Child, Properties } from "./elements.js" */
/** @import { Surface } from "./surface.js" */
/** @import { Card, Field } from "./view.js" */

const LARGEST_FILE = 5_000_000;
const SMALL_DECK = 16;
// A phone cuts a longer choice short.
const SHORT_CHOICE = 28;
/** @type {Record<string, string>} */
const SUIT_SIGNS = { C: "♣", D: "♦", H: "♥", S: "♠" };

/** @param {Field} block @param {Surface} surface @param {Properties} common @param {Properties} [extra] */
function typedInput(block, surface, common, extra) {
  return el("input.kt-input", {
    ...common,
    type: "text",
    autocomplete: "off",
    ...extra,
    value: String(surface.valueOf(block) ?? ""),
    oninput: ({ target }) => surface.edit(block, target.value, { typing: true }),
    onchange: () => surface.finishTyping(),
    onkeydown: (event) => event.key === "Enter" && surface.submit(block, event.target),
  });
}

/** @param {Card} card @param {boolean} first @param {(written: string) => void} add */
function pickButton(card, first, add) {
  const suit = suitOf(card);
  const sign = suit ? drawing("kt-sign", "-11 -11 22 22", pip(suit, 0, 0, 20)) : "";
  const look = card.card === "X" ? drawing("kt-sign", "2 6 22 22", STAR) : [card.corner ?? "?", sign];
  const written = { X: "joker", "?": "?" }[card.card] ?? card.corner + (SUIT_SIGNS[suit] ?? "");
  const parts = [el("span.kt-key", { "aria-hidden": "true" }, look), el("span.kt-unseen", {}, card.label)];
  const properties = { type: "button", "data-pick": card.card, "data-used": card.marked, tabindex: first ? 0 : -1 };
  return el("button.kt-pick", { ...properties, style: `--ink:${inkOf(card)}`, onclick: () => add(written) }, parts);
}

/** @param {Field} block @param {Surface} surface @param {Properties} common */
function cardsInput(block, surface, common) {
  const typed = () => String(surface.valueOf(block) ?? "").trim();
  /** @param {string} written */
  const add = (written) => surface.edit(block, `${typed()} ${written}`.trim());
  /** A card of which no copy is left is taken back by a second tap. @param {Card} card @param {string} written */
  const pick = (card, written) => {
    const held = typed().split(/\s+/);
    const at = card.marked && block.deck.length > SMALL_DECK ? held.lastIndexOf(written) : -1;
    if (at < 0) add(written);
    else surface.edit(block, held.filter((_, place) => place !== at).join(" "));
  };
  const folds = block.deck.length > SMALL_DECK;
  const open = block.deck.length > 0 && (!folds || surface.picking === block.name);
  /** @param {string} label @param {Properties} properties @param {Child[]} look */
  const tool = (label, properties, ...look) =>
    el("button.kt-button", { type: "button", "aria-label": `${label}: ${block.label}`, ...properties }, look);
  const erase = () => surface.edit(block, typed().replace(/[\s,]*[^\s,]*[\s,]*$/, ""));
  /** @param {{ currentTarget: HTMLElement }} event */
  const toggle = ({ currentTarget: button }) => {
    const { top } = button.getBoundingClientRect();
    surface.picking = open ? "" : block.name;
    surface.redraw();
    // A deck that closes higher up must not pull this box from under the finger.
    scrollBy({ top: button.getBoundingClientRect().top - top, behavior: "instant" });
    if (!open) button.closest(".kt-field")?.scrollIntoView({ block: "nearest" });
  };
  /** @param {string} word */
  const key = (word) => el("button.kt-button", { type: "button", onclick: () => add(word) }, word);
  const suits = ["C", "D", "H", "S", ""].map((suit) => block.deck.filter((card) => suitOf(card) === suit));
  const rows = suits.filter((cards) => cards.length);
  const eraser = `<path d="M8 5h13v14H8l-6-7ZM11 9l6 6m0-6-6 6" fill="none" stroke="currentColor" stroke-width="1.8"/>`;
  return [
    el(
      "div.kt-line",
      {},
      typedInput(block, surface, common, {
        autocapitalize: "off",
        autocorrect: "off",
        spellcheck: "false",
        placeholder: block.placeholder || null,
      }),
      block.deck.length > 0 && tool(surface.words.erase, { onclick: erase }, drawing("kt-icon", "0 0 24 24", eraser)),
      folds && tool(surface.words.pick, { "aria-expanded": String(open), onclick: toggle }, surface.words.pick),
    ),
    open &&
      el(
        "div.kt-deck",
        { role: "group", "aria-label": `${surface.words.pick}: ${block.label}`, onkeydown: (event) => rove(event, 13) },
        rows.map((cards) =>
          el(
            "div.kt-suit",
            {},
            cards.map((card) => pickButton(card, card === rows[0][0], (written) => pick(card, written))),
          ),
        ),
      ),
    open && Boolean(block.keys?.length) && el("div.kt-line", {}, block.keys?.map(key)),
  ];
}

/** @param {Field} block @param {Surface} surface @param {Properties} common */
function choiceInput(block, surface, common) {
  const value = String(surface.valueOf(block));
  const list = el(
    "select.kt-input",
    { ...common, value, onchange: ({ target }) => surface.edit(block, target.value) },
    block.choices.map(([value, label]) => el("option", { key: value, value }, label)),
  );
  if (block.choices.every(([, label]) => label.length <= SHORT_CHOICE)) return list;
  // A list cannot wrap its text, so the chosen one is written over it.
  return el(
    "div.kt-long-choice",
    {},
    list,
    el("span", { "aria-hidden": "true", "data-text": new Map(block.choices).get(value) }),
  );
}

/** @param {Field} block @param {Surface} surface @param {Properties} common */
function filesInput(block, surface, common) {
  /** @param {{ target: HTMLInputElement }} event */
  const onchange = ({ target }) => {
    surface.onFiles?.(block, [...(target.files ?? [])]);
    // Emptied, the input reports the same file again when it is chosen after a repair.
    target.value = "";
  };
  return el("input.kt-files", { ...common, type: "file", multiple: true, onchange });
}

/** @param {HTMLInputElement} input @param {Field} block @param {Surface} surface */
function readFile(input, block, surface) {
  const file = input.files?.[0];
  if (!file) return;
  // Emptied, the input reports the same file again when it is chosen after a repair.
  const reset = () => (input.value = "");
  /** @param {string} sentence */
  const refuse = (sentence) => {
    reset();
    surface.say(sentence, "bad");
  };
  if (file.size > LARGEST_FILE) return refuse(surface.words.file_too_large);
  const reader = new FileReader();
  reader.onerror = () => refuse(surface.words.file_unreadable);
  reader.onload = () => {
    if (block.sends) reset();
    surface.edit(block, String(reader.result).split(";base64,")[1] ?? "");
  };
  reader.readAsDataURL(file);
}

/** @type {Record<Field["kind"], (block: Field, surface: Surface, common: Properties) => Child>} */
const INPUTS = {
  text: typedInput,
  cards: cardsInput,
  number: (block, surface, common) =>
    typedInput(block, surface, common, { type: "number", min: block.limits?.[0], max: block.limits?.[1] }),
  switch: (block, surface, common) =>
    el("input.kt-switch", {
      ...common,
      type: "checkbox",
      checked: Boolean(surface.valueOf(block)),
      onchange: ({ target }) => surface.edit(block, target.checked),
    }),
  lines: (block, surface, common) =>
    el("textarea.kt-input", {
      ...common,
      placeholder: block.placeholder,
      value: String(surface.valueOf(block) ?? ""),
      oninput: ({ target }) => surface.edit(block, target.value, { typing: true }),
      onchange: () => surface.finishTyping(),
    }),
  choice: choiceInput,
  slider: (block, surface, common) => {
    const value = String(surface.valueOf(block));
    const label = new Map(block.choices).get(value) ?? value;
    const slider = el("input.kt-slider", {
      ...common,
      type: "range",
      min: block.limits?.[0],
      max: block.limits?.[1],
      step: block.step ?? 1,
      "aria-valuetext": label,
      value,
      oninput: ({ target }) => surface.edit(block, target.value, { typing: true }),
      onchange: () => surface.finishTyping(),
    });
    return el("div.kt-line", {}, slider, el("span.kt-reading", { "aria-hidden": "true" }, label));
  },
  file: (block, surface, common) =>
    el("input.kt-file", { ...common, type: "file", onchange: ({ target }) => readFile(target, block, surface) }),
  files: filesInput,
};

/** @param {Field} block @param {Surface} surface */
export function drawField(block, surface) {
  const id = `${surface.id}-${encodeURIComponent(block.name)}`;
  const about = block.about ? `${id}-about` : null;
  const common = { id, name: block.name, "aria-describedby": about, disabled: block.enabled === false };
  return el(
    "div.kt-field",
    { key: `${block.kind} ${block.name}`, "data-kind": block.kind },
    el("label.kt-label", { for: id }, block.label),
    INPUTS[block.kind](block, surface, common),
    block.about && el("div.kt-about", { id: `${id}-about` }, block.about),
  );
}

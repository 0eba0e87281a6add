// Making elements, and bringing a page up to date without replacing what the reader is using.

/** @import { Child, Properties } from "./elements.js" */

const LIVE = ["value", "checked"];
const HANDLERS = ["onclick", "oninput", "onchange", "onkeydown", "onfocus", "ontoggle"];

/**
 * An element. Strings among the children become text, never markup. `key` names it across redraws; the
 * children of a `sealed` element are left alone by later redraws.
 * @param {string} selector
 * @param {Properties} properties
 * @param {Child[]} children
 */
export function el(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag || "div");
  if (classes.length) node.className = classes.join(" ");
  node.append(...nodesOf(children));
  for (const [name, value] of Object.entries(properties)) {
    if (name === "key" || name === "sealed") Reflect.set(node, name, value);
    // A handler that happened to return false would cancel its event.
    else if (typeof value === "function") Reflect.set(node, name, (/** @type {Event} */ event) => void value(event));
    else if (LIVE.includes(name)) Object.assign(node, { [name]: value, wanted: { ...node.wanted, [name]: value } });
    else if (value === true) node.setAttribute(name, "");
    else if (value !== false && value != null) node.setAttribute(name, String(value));
  }
  return node;
}

/** @param {Child} child @returns {(Node | string)[]} */
function nodesOf(child) {
  if (Array.isArray(child)) return child.flatMap(nodesOf);
  if (typeof child === "number") return [String(child)];
  return child ? [child] : [];
}

/** @param {ParentNode} within @param {string} selector */
export function findAll(within, selector) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/**
 * A drawing from our own shapes. `shapes` never holds anything that a user wrote.
 * @param {string} name
 * @param {string} box
 * @param {string} shapes
 */
export function drawing(name, box, shapes) {
  const holder = document.createElement("template");
  holder.innerHTML = `<svg class="${name}" viewBox="${box}" aria-hidden="true" focusable="false">${shapes}</svg>`;
  return document.importNode(holder.content.children[0], true);
}

/**
 * Each item with a name of its own: the second `7H` is `7H#1`.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => string} nameOf
 * @returns {[string, Item][]}
 */
export function numbered(items, nameOf) {
  const seen = new Map();
  return items.map((item) => {
    const name = nameOf(item);
    seen.set(name, (seen.get(name) ?? -1) + 1);
    return [`${name}#${seen.get(name)}`, item];
  });
}

/** @param {Node} node */
function kindOf(node) {
  return `${node.nodeName} ${(node instanceof Element && node.classList[0]) || ""} ${node.key ?? ""}`;
}

/**
 * Give `parent` these children, reusing the nodes that it has, so that focus, caret and scrolling survive.
 * @param {Element} parent
 * @param {Node[]} children
 */
export function patchChildren(parent, children) {
  const old = new Map(numbered([...parent.childNodes], kindOf));
  const wanted = numbered(children, kindOf).map(([name, fresh]) => {
    const kept = old.get(name);
    old.delete(name);
    return kept ? patch(kept, fresh) : fresh;
  });
  for (const node of old.values()) node.remove();
  wanted.forEach((node, at) => {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
  });
}

/** @param {Node} node @param {Node} fresh */
function patch(node, fresh) {
  if (!(node instanceof Element && fresh instanceof Element)) {
    if (node.nodeValue !== fresh.nodeValue) node.nodeValue = fresh.nodeValue;
    return node;
  }
  for (const name of HANDLERS) Reflect.set(node, name, Reflect.get(fresh, name));
  if (fresh.sealed) return node;
  for (const name of node.getAttributeNames()) if (!fresh.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  patchChildren(node, [...fresh.childNodes]);
  for (const [name, value] of Object.entries(fresh.wanted ?? {})) {
    if (Reflect.get(node, name) !== value) Reflect.set(node, name, value);
  }
  return node;
}

/**
 * Arrow keys, Home and End move the focus along the buttons of one group.
 * @param {KeyboardEvent & { target: HTMLElement, currentTarget: HTMLElement }} event
 * @param {number} columns
 */
export function rove(event, columns) {
  const all = findAll(event.currentTarget, "button");
  const at = all.indexOf(event.target);
  /** @type {Record<string, number>} */
  const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns, Home: -at, End: all.length };
  if (at < 0 || !(event.key in steps) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  // The book turns its page on an arrow key, and Jupyter moves to another cell.
  event.stopPropagation();
  all[Math.max(0, Math.min(all.length - 1, at + steps[event.key]))].focus();
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

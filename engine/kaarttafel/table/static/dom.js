// Making elements, and bringing a page up to date without replacing what the reader is using.

const LIVE = ["value", "checked"];
const HANDLERS = ["onclick", "oninput", "onchange", "onkeydown", "onfocus", "ontoggle"];

/** An element. Strings among the children become text, never markup. `key` names it across redraws; the
 * children of a `sealed` element are left alone by later redraws. */
export function el(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag || "div");
  if (classes.length) node.className = classes.join(" ");
  node.append(...children.flat(2).filter((child) => child || child === 0));
  for (const [name, value] of Object.entries(properties)) {
    if (name === "key" || name === "sealed") node[name] = value;
    // A handler that happened to return false would cancel its event.
    else if (HANDLERS.includes(name)) node[name] = (event) => void value(event);
    else if (LIVE.includes(name)) node[name] = (node.wanted ??= {})[name] = value;
    else if (value === true) node.setAttribute(name, "");
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  return node;
}

/** A drawing from our own shapes. `shapes` never holds anything that a user wrote. */
export function drawing(name, box, shapes) {
  const holder = document.createElement("template");
  holder.innerHTML = `<svg class="${name}" viewBox="${box}" aria-hidden="true" focusable="false">${shapes}</svg>`;
  return document.importNode(holder.content.firstChild, true);
}

/** Each item with a name of its own: the second `7H` is `7H#1`. */
export function numbered(items, nameOf) {
  const seen = new Map();
  return items.map((item) => {
    const name = nameOf(item);
    seen.set(name, (seen.get(name) ?? -1) + 1);
    return [`${name}#${seen.get(name)}`, item];
  });
}

function kindOf(node) {
  return `${node.nodeName} ${node.classList?.[0] ?? ""} ${node.key ?? ""}`;
}

/** Give `parent` these children, reusing the nodes that it has, so that focus, caret and scrolling survive. */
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

function patch(node, fresh) {
  if (node.nodeType === Node.TEXT_NODE) {
    if (node.data !== fresh.data) node.data = fresh.data;
    return node;
  }
  for (const name of HANDLERS) node[name] = fresh[name];
  if (fresh.sealed) return node;
  for (const name of node.getAttributeNames()) if (!fresh.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  patchChildren(node, [...fresh.childNodes]);
  for (const [name, value] of Object.entries(fresh.wanted ?? {})) if (node[name] !== value) node[name] = value;
  return node;
}

/** Arrow keys, Home and End move the focus along the buttons of one group. */
export function rove(event, columns) {
  const all = [...event.currentTarget.querySelectorAll("button")];
  const at = all.indexOf(event.target);
  const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns, Home: -at, End: all.length };
  if (at < 0 || !(event.key in steps) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  // The book turns its page on an arrow key, and Jupyter moves to another cell.
  event.stopPropagation();
  all[Math.max(0, Math.min(all.length - 1, at + steps[event.key]))].focus();
}

// What leaves the page: links, QR codes, downloads and printed sheets.

import { drawing, el, findAll } from "./dom.js";

/** @import { Surface } from "./surface.js" */
/** @import { Download, Link } from "./view.js" */

// What both A4 and Letter paper hold within their margins, in CSS pixels.
// A browser would shrink a wider sheet once more.
const PAPER = { width: 655, height: 915 };
// Eight points, and a little for rounding.
const SMALLEST_LETTERS = 10.8;

/**
 * Whether the text reached the clipboard. A class on plain http has no `navigator.clipboard`.
 * @param {string} text
 */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const focused = document.activeElement;
    const box = el("textarea", { value: text, readonly: true, style: "position:fixed;top:0;opacity:0" });
    document.body.append(box);
    /** @type {HTMLTextAreaElement} */ (box).select();
    const copied = document.execCommand("copy");
    box.remove();
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
    return copied;
  }
}

/** @param {string} label @param {() => string} address @param {Surface} surface */
export function copyButton(label, address, surface) {
  const copy = async () => {
    const text = address();
    if (await copyText(text)) surface.confirm(label, surface.words.copied);
    else surface.say(`${surface.words.copy_yourself} ${text}`, "hint");
  };
  const shown = surface.confirmed === label ? surface.words.copied : label;
  return el(
    "button.kt-button",
    { type: "button", "data-action": "copy", onclick: () => surface.afterTyping(copy) },
    shown,
  );
}

/** People's own data stands in the fragment, which reaches no server's log. A section's name has no `=`. */
export function linkFragment() {
  return location.hash.includes("=") ? location.hash.slice(1) : "";
}

/** @param {Download} file */
export function saveFile({ name, text }) {
  const address = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  el("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

/** @param {string[]} rows @param {string} label */
function qrCode(rows, label) {
  const size = rows.length + 8;
  const dots = rows.flatMap((row, y) => [...row].map((dot, x) => (dot === "1" ? `M${x + 4} ${y + 4}h1v1h-1z` : "")));
  const shapes = `<rect width="${size}" height="${size}" fill="#fff"/><path fill="#000" d="${dots.join("")}"/>`;
  const picture = drawing("kt-dots", `0 0 ${size} ${size}`, shapes);
  // A camera needs a few pixels for each dot.
  const style = `--qr:${4 * size}px`;
  return el("div.kt-qr", { key: rows.join(""), sealed: true, role: "img", "aria-label": label, style }, picture);
}

/**
 * The whole address, or nothing if it is not one of the web: a link never runs a script.
 * @param {string} address
 * @param {string | undefined} root
 */
export function webAddress(address, root) {
  try {
    const url = new URL(address, new URL(root || ".", location.href));
    return ["http:", "https:", location.protocol].includes(url.protocol) ? url.href : null;
  } catch {
    return null;
  }
}

/** @param {Link} block @param {Surface} surface */
export function drawLink(block, surface) {
  const address = webAddress(block.address, surface.root);
  const latest = () => webAddress(surface.latest(block).address, surface.root) ?? "";
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    surface.finishTyping();
    if (!address || !surface.pending?.() || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    surface.afterTyping(() => location.assign(latest()));
  };
  return el(
    "div.kt-link",
    {},
    block.qr.length > 0 && qrCode(block.qr, surface.words.qr),
    el("a", { href: address, "data-room-link": block.invites, onclick }, block.label),
    block.copy && address && copyButton(block.copy, latest, surface),
  );
}

/**
 * The next print is of this sheet alone, made small enough for one page if it can then still be read.
 * @param {Element | null} sheet
 */
export function layOnPaper(sheet) {
  if (!sheet) return;
  document.querySelector(".kt-paper")?.remove();
  const copy = /** @type {HTMLElement} */ (sheet.cloneNode(true));
  const paper = el("div.kt-paper.kt-surface", { "data-kt-theme": "light", "aria-hidden": "true" }, copy);
  document.body.append(paper);
  const sizes = findAll(copy, ".kt-text, a").map((words) => parseFloat(getComputedStyle(words).fontSize));
  const least = SMALLEST_LETTERS / Math.min(...sizes);
  let zoom = Math.max(1, least);
  for (; ; zoom = Math.max(least, zoom - 0.02)) {
    copy.style.width = `${PAPER.width / zoom}px`;
    copy.style.setProperty("--zoom", String(zoom));
    if (zoom <= least || copy.offsetHeight * zoom <= PAPER.height) break;
  }
  copy.style.zoom = String(zoom);
  addEventListener("afterprint", () => paper.remove(), { once: true });
}

// All that the browser keeps for this site, on its way into a file or back. The presenter decides what goes where.

import { SET_ASIDE } from "./keeping.js";

const OUR_KEYS = "kaarttafel.";
let hasAskedToPersist = false;

/** Without this, Safari clears a site's storage after seven days without a visit. A browser may still say no. */
export function askToPersist() {
  if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
  hasAskedToPersist = true;
}

/** What cannot be parsed stays text. @param {string} key */
function keptUnder(key) {
  const text = localStorage.getItem(key) ?? "";
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/**
 * By key, without views and without the steps of Undo.
 * @param {string | undefined} except The key of the table that asks, which has its own state.
 */
export function readStorage(except) {
  /** @param {string} key */
  const lean = (key) => {
    const kept = keptUnder(key);
    return kept?.state ? { format: kept.format, state: { ...kept.state, undo: undefined } } : kept;
  };
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(OUR_KEYS) && !key.includes(SET_ASIDE));
    return Object.fromEntries(keys.filter((key) => key !== except).map((key) => [key, lean(key)]));
  } catch {
    return {};
  }
}

/**
 * Whether all was kept. The rest of this page hears of it as it would from another tab.
 * @param {Record<string, object>} writes
 */
export function writeStorage(writes) {
  try {
    for (const [key, kept] of Object.entries(writes)) {
      localStorage.setItem(key, JSON.stringify(kept));
      dispatchEvent(new StorageEvent("storage", { key }));
    }
    return true;
  } catch {
    return false;
  }
}

/**
 * In the format of a backup, so that the scorebook can open what is sound in it.
 * @param {string[]} keys
 */
export function setAsideFile(keys) {
  const stored = Object.fromEntries(keys.map((key) => [key, keptUnder(key)]));
  return { name: "kaarttafel-set-aside.json", text: JSON.stringify({ format: 1, kind: "kaarttafel backup", stored }) };
}

// The renderer's public entry.

import { LiveTable } from "./live_table.js";

/** @import { Mounting } from "./view.js" */

/**
 * Makes `element` a live table, and gives the function that ends it.
 * @param {HTMLElement} element
 * @param {Mounting} options
 */
export function mount(element, options) {
  const table = new LiveTable(element, options);
  return () => table.close();
}

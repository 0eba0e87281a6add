// What a teacher's browser adds to a room: links that open a class or ask it a guess, and the sets that it keeps.

import { Keeper } from "./keeping.js";
import { visitedRooms } from "./seat.js";

/** @import { Action } from "./view.js" */

// Well within what a room's socket takes in one message.
const LONGEST_SETS = 150_000;

/**
 * `#teach=PLAN` opens a class. `#ask=GUESS` asks the class that this browser taught last, or else a new one.
 * @param {URLSearchParams} link
 * @returns {{ wanted: { room: string } | { new: Action }, first?: Action } | null}
 */
export function classFor(link) {
  const [plan, key] = [link.get("teach"), link.get("ask")];
  if (plan === null && key === null) return null;
  const room = key && visitedRooms().find(({ teaches }) => teaches)?.invitation;
  const opening = { type: "new_room", game: "class", settings: { plan: plan ?? "" } };
  const asking = { type: "ask_guess", guess: key };
  return { wanted: room ? { room } : { new: opening }, first: key ? asking : undefined };
}

/**
 * The page for own hands has a shelf for each class link, and one for none. Their sets go with `list_sets`.
 * @param {Action} action
 * @param {string | undefined} classCode
 */
export function withOwnSets(action, classCode) {
  if (action.type !== "list_sets") return action;
  const keys = ["kaarttafel.exercises", classCode && `kaarttafel.exercises.${classCode}`];
  const shelves = keys.flatMap(
    (key) => /** @type {{ format: number, sets?: object[] }} */ (new Keeper(key).peek()?.state) ?? [],
  );
  let length = 0;
  const fits = (/** @type {object} */ set) => {
    length += new Blob([JSON.stringify(set)]).size;
    return length < LONGEST_SETS;
  };
  const newestFirst = shelves.flatMap(({ sets = [] }) => sets).reverse();
  return {
    ...action,
    kept: shelves.length ? { format: shelves[0].format, sets: newestFirst.filter(fits).slice(0, 20) } : {},
  };
}

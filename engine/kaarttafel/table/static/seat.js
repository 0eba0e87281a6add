// What this browser keeps of rooms: the secret that its seats are tied to, and the rooms that it has a place in.

import { Keeper } from "./keeping.js";

/** @import { Visited } from "./view.js" */

/** @typedef {{ secret: string, rooms: Visited[] }} Seats */

// Without the usual prefix, so that a backup, which may be passed on, does not hold the secret.
const seatKeeper = new Keeper("kaarttafel-rooms");
const MOST_ROOMS = 8;

export function randomLetters() {
  return [...crypto.getRandomValues(new Uint32Array(5))].map((word) => word.toString(36).padStart(7, "0")).join("");
}

const keptSeats = () => /** @type {Seats | null} */ (seatKeeper.load());

/** Where the storage refuses it, the tab's history holds the secret, so that a reload still costs nothing. */
export function ownSecret() {
  const secret = keptSeats()?.secret ?? history.state?.secret ?? randomLetters();
  const isKept = keptSeats() !== null || seatKeeper.save({ secret, rooms: [] });
  if (!isKept) history.replaceState({ ...history.state, secret }, "");
  return { secret, isKept };
}

export function visitedRooms() {
  return keptSeats()?.rooms ?? [];
}

/** @param {string} invitation Or the code with which it begins. @param {Visited[]} first */
export function forgetRoom(invitation, first = []) {
  const others = visitedRooms().filter((room) => !invitation || !room.invitation.startsWith(invitation));
  if (keptSeats()) seatKeeper.save({ ...keptSeats(), rooms: [...first, ...others].slice(0, MOST_ROOMS) });
}

/** @param {string} invitation @param {string} label @param {boolean} [teaches] */
export function rememberRoom(invitation, label, teaches) {
  forgetRoom(invitation, [{ invitation, label, teaches }]);
}

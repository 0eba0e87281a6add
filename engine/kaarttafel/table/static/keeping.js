// A table's state in the browser's storage, which other tabs share, and which may be full or switched off.

/** @import { Action, Place, State, View } from "./view.js" */

/** @typedef {{ format: 1, state: State, lang?: string, view?: View }} Kept */

const PARCEL = "kaarttafel.parcel";
export const SET_ASIDE = ".refused";

export class Keeper {
  /** The state that this page last read or wrote, as text. */
  known = "";
  isLocked = false;

  /** @param {string | undefined} key */
  constructor(key) {
    this.key = key;
  }

  /** @returns {Kept | null} */
  peek() {
    const kept = this.use((storage, key) => JSON.parse(storage.getItem(key) ?? "null"));
    return kept?.format === 1 && kept.state ? kept : null;
  }

  /** @returns {State | null} What cannot be read is set aside. */
  load() {
    const kept = this.peek();
    if (kept) this.known = JSON.stringify(kept.state);
    else this.setAside();
    return kept?.state ?? null;
  }

  /** Whether another tab has written a state that this page has not seen. */
  isBehind() {
    const kept = this.peek();
    return kept !== null && JSON.stringify(kept.state) !== this.known;
  }

  /**
   * Whether nothing was lost. The view lets a reload show the game before the presenter answers, if there is room.
   * @param {State} state
   * @param {{ lang?: string, view?: View }} shown
   */
  save(state, shown = {}) {
    if (this.isLocked) return false;
    const isSaved = [shown, {}].some((extra) =>
      this.use((storage, key) => {
        storage.setItem(key, JSON.stringify({ format: 1, state, ...extra }));
        return true;
      }),
    );
    if (isSaved) this.known = JSON.stringify(state);
    return isSaved || !this.key;
  }

  /** @returns {Place | undefined} It is kept in the tab's history, which a reload keeps and Back returns to. */
  place() {
    return this.key ? history.state?.[this.key] : undefined;
  }

  /** @param {Place} place */
  keepPlace(place = {}) {
    if (this.key && Object.keys(place).length && this.isElsewhere(place))
      history.replaceState({ ...history.state, [this.key]: place }, "");
  }

  /** @param {Place | undefined} place */
  isElsewhere(place) {
    return JSON.stringify(place) !== JSON.stringify(this.place());
  }

  /** It is moved, so that a full storage has room for it, and it never takes the place of an earlier one. */
  setAside() {
    this.use((storage, key) => {
      const text = storage.getItem(key);
      if (!text) return;
      let aside = key + SET_ASIDE;
      for (let count = 2; ![null, text].includes(storage.getItem(aside)); count++)
        aside = `${key}${SET_ASIDE}-${count}`;
      storage.removeItem(key);
      try {
        storage.setItem(aside, text);
      } catch {
        // Even the longer key is too much. Nothing may then be written over it.
        storage.setItem(key, text);
        this.isLocked = true;
      }
    });
  }

  /** The keys of all that this table has set aside. */
  setAsideKeys() {
    return this.use((storage, key) => Object.keys(storage).filter((other) => other.startsWith(key + SET_ASIDE))) ?? [];
  }

  /** @template Result @param {(storage: Storage, key: string) => Result} work */
  use(work) {
    try {
      return this.key ? work(localStorage, this.key) : null;
    } catch {
      return null;
    }
  }
}

/**
 * Goes to another page, with an action for the table there. False if the storage will not carry it.
 * @param {string} address
 * @param {Action} action
 */
export function depart(address, action) {
  try {
    sessionStorage.setItem(PARCEL, JSON.stringify({ format: 1, page: new URL(address).pathname, action }));
  } catch {
    return false;
  }
  location.assign(address);
  return true;
}

/** @returns {Action | null} The action that another page has sent to this one. It is given only once. */
export function takeParcel() {
  try {
    const parcel = JSON.parse(sessionStorage.getItem(PARCEL) ?? "null");
    sessionStorage.removeItem(PARCEL);
    // Some web hosts drop the `.html` from an address.
    return parcel?.format === 1 && parcel.page.startsWith(location.pathname) ? parcel.action : null;
  } catch {
    return null;
  }
}

// The one group that all pages share: its rules, name and titles. Only the presenter looks inside it.

import { Keeper } from "./keeping.js";

/** @import { Answer, State } from "./view.js" */

export class KeptGroup {
  /** What the storage would not take holds for as long as this page is open. @type {State | null} */
  unsaved = null;
  /** Whether this table's screen reads the group at all. */
  isRead = false;
  /** Whether this table has changed the group. */
  isAgreed = false;
  listening = new AbortController();

  /** @param {string | undefined} classCode @param {() => void} onChange Another tab or page may have changed it. */
  constructor(classCode, onChange) {
    this.keeper = new Keeper(classCode ? `kaarttafel.group.${classCode}` : "kaarttafel.group");
    const { signal } = this.listening;
    addEventListener("storage", ({ key }) => this.isRead && key === this.keeper.key && onChange(), { signal });
    addEventListener("pageshow", ({ persisted }) => this.isRead && persisted && onChange(), { signal });
  }

  /** It is read anew for each request. */
  load() {
    return this.unsaved ?? this.keeper.load();
  }

  /** @param {Answer} answer */
  take(answer) {
    if (!answer.view || !answer.group) return;
    this.isRead = true;
    const { changed, refused } = answer.group;
    if (refused) this.keeper.setAside();
    if (!changed) return;
    this.isAgreed = true;
    this.keeper.save(changed);
    this.unsaved = JSON.stringify(this.keeper.load()) === JSON.stringify(changed) ? null : changed;
  }

  close() {
    this.listening.abort();
  }
}

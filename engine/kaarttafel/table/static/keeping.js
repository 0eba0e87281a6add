// A table's state in the browser's storage, which may be full or switched off: the game then simply goes on.

export class Keeper {
  constructor(key) {
    this.key = key;
  }

  /** The kept state, or null. What cannot be read is set aside. */
  load() {
    const text = this.use((storage) => storage.getItem(this.key));
    if (!text) return null;
    try {
      const { format, state } = JSON.parse(text);
      if (format === 1 && state) return state;
    } catch {
      // Set aside below, like a format that we do not know.
    }
    this.setAside();
    return null;
  }

  save(state) {
    this.use((storage) => storage.setItem(this.key, JSON.stringify({ format: 1, state })));
  }

  setAside() {
    this.use((storage) => storage.setItem(`${this.key}.refused`, storage.getItem(this.key)));
  }

  use(work) {
    try {
      return this.key ? work(localStorage) : null;
    } catch {
      return null;
    }
  }
}

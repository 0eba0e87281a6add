// The few words that the renderer says by itself. `assets.py` fills them in from the catalog `renderer.toml`.

const CATALOG = {};

export function wordsIn(lang) {
  return CATALOG[lang] ?? CATALOG.en;
}

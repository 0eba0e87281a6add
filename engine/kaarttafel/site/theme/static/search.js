// The search page. It looks through `passages.js`, with the stemmer and the stop words that Sphinx has for the language.
"use strict";

{
  const MOST_RESULTS = 20;
  const EXCERPT = 61;
  // What a match is worth, by how it matches and by where it stands.
  const [SAME, ALIKE, BEGINNING] = [1, 0.6, 0.4];
  const [IN_TITLE, IN_PAGE_TITLE, WHOLE_TITLE, WHOLE_PAGE, OPENS_PART, FOUND_BY] = [10, 2, 20, 2, 60, 30];
  // Whoever types a word of the game wants it explained, before any figures about it.
  const ASIDE = 0.25;

  const stemmer = new Stemmer();
  /** @type {Map<string, string>} */
  const known = new Map();

  /** @param {string} word */
  const stem = (word) => {
    const found = known.get(word) ?? stemmer.stemWord(word.toLowerCase().normalize("NFD").replace(/\p{M}/gu, ""));
    known.set(word, found);
    return found;
  };

  /** @param {string} text */
  const wordsIn = (text) => text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];

  /** @param {string} text The stems of its telling words, or of all if it has none. */
  const termsIn = (text) => {
    const telling = wordsIn(text).filter((word) => !stopwords.includes(word.toLowerCase()));
    return [...new Set((telling.length ? telling : wordsIn(text)).map(stem))];
  };

  const alike = searchable.alike.map((words) => words.map(stem));
  // Whoever asks for a part of the book by its name wants its first page.
  const opens = new Map(
    parts("#contents details").map((fold) => [
      part("a", fold).getAttribute("href"),
      part("summary", fold).firstChild?.textContent,
    ]),
  );
  const passages = searchable.passages
    .filter((passage) => !classroom.code || passage.class_text !== "")
    .map((passage) => (classroom.code ? { ...passage, text: passage.class_text ?? passage.text } : passage))
    .map((passage) => ({
      passage,
      stems: [passage.title, passage.page, passage.text, opens.get(passage.address) ?? "", passage.found_by].map(
        (text) => wordsIn(text).map(stem),
      ),
    }));

  /** @typedef {(found: string) => number} Matcher How well a stem in the book matches one word of the query. */

  /** @param {string} term @returns {Matcher} */
  const matcher = (term) => {
    const others = new Set(alike.filter((stems) => stems.includes(term)).flat());
    return (found) => {
      if (found === term) return SAME;
      if (others.has(found)) return ALIKE;
      return term.length > 3 && found.startsWith(term) ? BEGINNING : 0;
    };
  };

  /** @param {(typeof passages)[number]} entry @param {Matcher[]} matchers @param {string} phrase */
  const weigh = ({ passage, stems: [title, page, text, caption, foundBy] }, matchers, phrase) => {
    const scores = matchers.map((match) => {
      const [inTitle, inPage, isFoundBy] = [title, page, foundBy].map((stems) => Math.max(0, ...stems.map(match)));
      const inText = Math.log1p(text.reduce((sum, found) => sum + match(found), 0));
      const isPart = matchers.length === 1 && caption.length === 1 ? match(caption[0]) : 0;
      return IN_TITLE * inTitle + IN_PAGE_TITLE * inPage + OPENS_PART * isPart + FOUND_BY * isFoundBy + inText;
    });
    const terms = termsIn(passage.title);
    const covered = terms.reduce((sum, term) => sum + Math.max(0, ...matchers.map((match) => match(term))), 0);
    const fit = (covered / terms.length) ** 2 + Number(phrase === title.join());
    const bonus = WHOLE_TITLE * fit + (passage.page ? 0 : WHOLE_PAGE);
    const score = scores.reduce((a, b) => a + b, bonus) * (passage.aside ? ASIDE : 1);
    return { passage, hits: scores.filter(Boolean).length, score };
  };

  /** @param {string} text @param {Matcher[]} matchers */
  const excerpt = (text, matchers) => {
    // The words stand in the odd places.
    const pieces = text.split(/([\p{L}\p{M}\p{N}]+)/u);
    const asked = pieces.map((piece, place) => place % 2 === 1 && matchers.some((match) => match(stem(piece))));
    const start = Math.max(0, asked.indexOf(true) - 12);
    const shown = pieces.slice(start, start + EXCERPT).map((piece, place) => {
      return asked[start + place] ? make("mark", {}, piece) : piece;
    });
    return make("p", {}, start ? "… " : "", ...shown, start + EXCERPT < pieces.length ? "…" : "");
  };

  /** @param {string} query */
  const show = (query) => {
    const [matchers, phrase] = [termsIn(query).map(matcher), wordsIn(query).map(stem).join()];
    const weighed = passages.map((entry) => weigh(entry, matchers, phrase));
    // Where no section has every word, those with the most of them are shown.
    const most = Math.max(1, ...weighed.map(({ hits }) => hits));
    const found = weighed.filter(({ hits }) => hits === most).sort((a, b) => b.score - a.score);
    const outcome = !found.length ? "found_nothing" : most < matchers.length ? "found_some" : "found";
    const results = found.slice(0, MOST_RESULTS).map(({ passage: { address, page, title, text } }) => {
      return make("li", {}, make("a", { href: address }, title), make("small", {}, page), excerpt(text, matchers));
    });
    part("#search-outcome").textContent = query && site.say(outcome, { query });
    part("ul.search").replaceChildren(...results);
  };

  const box = /** @type {HTMLInputElement} */ (part("[name=q]"));
  const address = new URL(location.href);
  box.value ||= address.searchParams.get("q")?.slice(0, box.maxLength) ?? "";
  show(box.value.trim());
  box.addEventListener("input", () => show(box.value.trim()));
  // So that Back returns to these results.
  beforeFollowing("ul.search a", () => {
    address.searchParams.set("q", box.value);
    history.replaceState(history.state, "", address);
  });
}

// The catalogue of house rules: search, filters, and each rule's effect at the group's table.
// The page's one live table holds the group. A card's button only sends it an action, and follows its view.
"use strict";

{
  /** @typedef {[verdict: string, before: string, after: string, interval: string]} Change */
  /** @typedef {{ note: string, changes?: Change[], sample?: string }} Effect */
  /** @typedef {Record<string, Record<string, Effect>>} Effects By value, and by number of players. */
  /** @typedef {{ name: string, group: string, isRank: boolean, words: string, effects: Effects }} Rule */

  const SHORTEST_STEM = 4;
  const table = part('[data-screen="house_rules"]');
  /** @type {HTMLFormElement} */
  const filters = part(".rule-filters");
  /** @type {HTMLTemplateElement} */
  const meters = part("template", filters);

  /** @param {string} text */
  const wordsIn = (text) =>
    text
      .toLowerCase()
      .normalize("NFD")
      .replace(/\p{M}/gu, "")
      .match(/[\p{L}\p{N}]+/gu) ?? [];

  const cards = parts(".house-rule")
    .filter((section) => !(classroom.code && section.matches(".not-in-class")))
    .map((section) => {
      /** @type {Rule} */
      const rule = JSON.parse(part(".effect script", section).textContent);
      /** @type {HTMLButtonElement} */
      const button = part(".adding button", section);
      /** @type {HTMLSelectElement | HTMLButtonElement} */
      const choice = part(".adding select", section) ?? button;
      const sentence = `${part("h3", section).textContent} ${part("p", section).textContent}`;
      return { ...rule, section, button, choice, terms: wordsIn(`${rule.words} ${sentence}`) };
    });
  /** @typedef {(typeof cards)[number]} Card */

  let players = "";
  /** The group's house rules, with their values. @type {Map<string, string>} */
  let ours = new Map();
  /** @type {Card | undefined} */
  let pressed;

  /**
   * A rank that was not measured shows the typical one, which its note names. Another amount could do the opposite.
   * @param {Card} card
   * @returns {Effect | undefined}
   */
  const effectOf = ({ effects, isRank, choice, button }) => {
    const typical = effects[button.value]?.[players];
    return effects[choice.value]?.[players] ?? (isRank || !typical ? typical : { note: site.say("not_measured") });
  };

  /** @param {string} figure */
  const amount = (figure) => Number.parseFloat(figure.replace(site.lang === "nl" ? "." : ",", "").replace(",", "."));

  /** @param {HTMLElement} row @param {Change} change */
  const showChange = (row, [verdict, before, after]) => {
    const isClear = ["higher", "lower"].includes(verdict);
    // A count has no natural end: without the rule, its bar is half full.
    const full = before.endsWith("%") ? 100 : 2 * amount(before);
    const [from, to] = [before, isClear ? after : before].map((figure) => Math.min(100, (100 * amount(figure)) / full));
    row.dataset.change = verdict;
    row.style.cssText = `--low: ${Math.min(from, to)}%; --high: ${Math.max(from, to)}%`;
    part("b", row).textContent = isClear ? `${before} → ${after}` : site.say(`change_${verdict}`);
  };

  /** @param {Card} card */
  const showCard = (card) => {
    const { section, button, choice, name } = card;
    const [box, effect] = [part(".effect", section), effectOf(card)];
    const isOurs = ours.get(name) === choice.value;
    button.setAttribute("aria-pressed", String(isOurs));
    button.textContent = site.say(isOurs ? "rule_added" : "add_rule");
    section.toggleAttribute("data-ours", ours.has(name));
    if (!effect) return;
    if (!box.querySelector(".change")) box.append(meters.content.cloneNode(true));
    const rows = parts(".change", box);
    for (const [place, row] of rows.entries()) {
      row.hidden = !effect.changes;
      if (effect.changes) showChange(row, effect.changes[place]);
    }
    part("small", box).textContent = effect.note;
    const intervals = effect.changes?.map((change, place) => `${rows[place].firstChild?.textContent}: ${change[3]}`);
    const basis = part(".card-basis", section);
    basis.textContent = intervals
      ? site.say("card_basis", { intervals: intervals.join("; "), sample: `${effect.sample}` })
      : "";
    for (const link of /** @type {HTMLAnchorElement[]} */ (parts(".dashboard-link", section)))
      link.href = link.href.replace(/players=\d+/, `players=${players}`);
  };

  /** @param {string} typed @param {string} word Half a word fits, and so does one with another ending. */
  const fits = (typed, word) =>
    /^\d/.test(typed)
      ? typed === word
      : word.startsWith(typed) || (word.length >= SHORTEST_STEM && typed.startsWith(word));

  const filter = () => {
    const asked = new FormData(filters);
    const [typed, idle] = [String(asked.get("sought")), String(filters.dataset.idleWords)].map(wordsIn);
    const telling = typed.filter((word) => !idle.some((other) => other === word));
    const left = cards.filter((card) => {
      const [stays, moves] = effectOf(card)?.changes?.map(([verdict]) => verdict) ?? [];
      return (
        ["", card.group].includes(String(asked.get("group"))) &&
        (!asked.has("fairer") || stays === "lower") &&
        (!asked.has("shorter") || moves === "lower") &&
        (!asked.has("ours") || ours.has(card.name) || card === pressed)
      );
    });
    const sought = telling.length ? telling : typed;
    const hits = left.map(({ terms }) => sought.filter((one) => terms.some((word) => fits(one, word))).length);
    // Where no rule has every word, those with the most of them are shown.
    const most = Math.max(Math.min(1, sought.length), ...hits);
    const found = left.filter((_, place) => hits[place] === most);
    const isNarrowed = found.length < cards.length;
    for (const card of cards) card.section.hidden = !found.includes(card);
    for (const group of parts(".rule-group")) {
      group.hidden = !found.some(({ section }) => group.contains(section));
      group.toggleAttribute("data-narrowed", isNarrowed);
    }
    const counted = { count: found.length, total: cards.length };
    part("output", filters).textContent = site.say(
      found.length ? (isNarrowed ? "some_rules" : "all_rules") : "no_rules",
      counted,
    );
    part("[type=reset]", filters).hidden = !isNarrowed;
  };

  const showAll = () => {
    cards.forEach(showCard);
    filter();
  };

  /** @param {import("../../../table/static/view.js").View} view */
  const follow = (view) => {
    const before = ours;
    ours = new Map();
    for (const block of view.blocks.flatMap((block) => ("blocks" in block ? block.blocks : [block]))) {
      if (block.type === "field" && block.name === "rule_players") players = String(block.value);
      for (const { action, args } of block.type === "buttons" ? block.buttons : []) {
        const { name, value } = /** @type {Record<string, string>} */ (args ?? {});
        if (action === "take_out") ours.set(name, value);
      }
    }
    for (const card of cards) {
      const [value, note] = [ours.get(card.name), part(".adding small", card.section)];
      if (value && value !== before.get(card.name)) card.choice.value = value;
      note.hidden = card !== pressed;
      note.textContent = card === pressed ? view.status.text : "";
      card.button.removeAttribute("data-waiting");
    }
    showAll();
    pressed = undefined;
  };

  /** A link to a rule or to its hand unfolds that rule, whatever the filters were. */
  const unfoldLinked = () => {
    const section = document.getElementById(location.hash.slice(1))?.closest(".house-rule, .rule-group");
    if (!(section instanceof HTMLElement)) return;
    if (!section.offsetParent) {
      filters.reset();
      filter();
      section.scrollIntoView();
    }
    if (section.matches(".house-rule")) part(".more", section).setAttribute("open", "");
  };

  // The buttons are there before the table that carries out their actions.
  const mounted = new Promise((resolve) => table.addEventListener("kaarttafel-view", resolve, { once: true }));
  for (const card of cards) {
    card.choice.addEventListener("change", () => showCard(card));
    card.button.addEventListener("click", () => {
      const { name, choice, button } = card;
      pressed = card;
      button.toggleAttribute("data-waiting", true);
      const action = { type: ours.get(name) === choice.value ? "take_out" : "add", name, value: choice.value };
      mounted.then(() => table.dispatchEvent(new CustomEvent("kaarttafel-action", { detail: action })));
    });
  }
  table.addEventListener("kaarttafel-view", (event) => follow(/** @type {CustomEvent} */ (event).detail));
  // The figures are all here, so they need not wait for the table's answer.
  table.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLSelectElement) players = target.value;
    showAll();
  });
  filters.addEventListener("input", filter);
  filters.addEventListener("reset", () => setTimeout(filter));
  filters.addEventListener("submit", (event) => event.preventDefault());
  // Back restores the fields only after this script has run.
  addEventListener("pageshow", showAll);
  addEventListener("hashchange", unfoldLinked);

  follow(JSON.parse(part("script", table).textContent).first.view);
  unfoldLinked();
}

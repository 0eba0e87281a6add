// The way through the course: on from a hand that is won, back to where the reader was, and the map.
"use strict";

{
  const GAP = 4;

  /** @param {HTMLElement} link */
  const titleOf = (link) => link.firstChild?.textContent ?? "";

  /** Every hand of the book, in its order. */
  const hands = parts("#contents [data-lessons]").flatMap((page) =>
    progress.lessonsOf(page).map((lesson) => {
      const { href } = /** @type {HTMLAnchorElement} */ (page);
      return { lesson, page, address: `${href.split("#")[0]}#hand-${lesson}` };
    }),
  );

  /** @param {string | undefined} lesson The first hand after it that is still unsolved, going round at the end. */
  const unsolvedAfter = (lesson) => {
    const place = hands.findIndex((hand) => hand.lesson === lesson) + 1;
    const solved = progress.solved();
    return [...hands.slice(place), ...hands.slice(0, place)].find((hand) => !solved.has(hand.lesson));
  };

  /** @param {string} href @param {string} words */
  const button = (href, words) => make("a", { className: "button", href }, words);

  /** The hands of this page, those in a fold included. */
  const handsHere = () => parts(".lesson").filter((box) => (box.closest("details") ?? box).offsetParent);

  /** The next hand of this page, or else the next page. */
  const showOnward = () => {
    const solved = progress.solved();
    const boxes = handsHere();
    const [next] = parts("[rel=next]").filter((link) => link.offsetParent);
    for (const [place, box] of boxes.entries()) {
      const onward = part(".onward", box);
      onward.hidden = !solved.has(box.id.replace("hand-", ""));
      if (onward.hidden || onward.childElementCount) continue;
      onward.append(make("span", {}, site.say("solved")));
      if (boxes[place + 1]) onward.append(button(`#${boxes[place + 1].id}`, site.say("next_hand")));
      else if (next) {
        const title = next.lastChild?.textContent?.trim() ?? "";
        const address = next.getAttribute("href") ?? "";
        const hand = hands.find(({ page }) => page.getAttribute("href") === address);
        onward.append(button(hand?.address ?? address, site.say("next_page", { title })));
      }
    }
  };

  /**
   * For as long as this hand is in view and the text before it is not, the top bar offers that text.
   * @param {HTMLElement} box
   * @param {HTMLElement} start
   */
  const offerText = (box, start) => {
    const text = box.previousElementSibling;
    const covered = part(".bar").offsetHeight;
    if (!text || text.matches("h1, h2, h3, span") || start.getBoundingClientRect().top >= covered) return;
    const offer = make("button", { className: "button read-first", type: "button" }, site.say("read_first"));
    offer.onclick = () => {
      start.scrollIntoView();
      withdraw();
    };
    const sight = new IntersectionObserver(
      (seen) => {
        const isAbove = start.getBoundingClientRect().top < covered;
        if (!isAbove || seen.some(({ target, isIntersecting }) => target === box && !isIntersecting)) withdraw();
      },
      { rootMargin: `-${covered}px 0px 0px`, threshold: [0, 1] },
    );
    const withdraw = () => {
      sight.disconnect();
      offer.remove();
    };
    part(".bar .brand").before(offer);
    for (const watched of [box, start]) sight.observe(watched);
  };

  /** A link to a hand shows the text that leads up to it. On a phone, the goal and the buttons come first. */
  const arrive = () => {
    const boxes = handsHere();
    const place = boxes.findIndex((box) => `#${box.id}` === location.hash);
    // A hand in a fold has yet to be drawn.
    if (place < 0 || boxes[place].querySelector(".kaarttafel > script")) return;
    const [box, before] = [boxes[place], boxes[place - 1]];
    const rule = box.closest(".house-rule");
    const start = rule ? part("h3", rule) : part(before ? `#after-${before.id}` : "article h1");
    // A reload should stay wherever the reader has got to by then.
    history.replaceState(history.state, "", location.pathname + location.search);
    for (const offer of parts(".read-first")) offer.remove();
    if (before || rule) start.scrollIntoView();
    else scrollTo(0, 0);
    if (!box.querySelector("[data-narrow]")) return;
    const [moves, tools = moves] = parts(".kt-buttons", box).map(
      (buttons) => buttons.getBoundingClientRect().bottom + GAP - innerHeight,
    );
    const goal = box.getBoundingClientRect().top - GAP - part(".bar").offsetHeight;
    // If not all fits, the small buttons give way first, and then the goal.
    scrollBy(0, Math.max(0, moves, Math.min(goal, tools)));
    offerText(box, start);
  };

  /** Tables that are drawn above a linked section push it down, and not every browser follows it. */
  const returnToAnchor = () => {
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    if (visit?.type === "navigate") document.getElementById(location.hash.slice(1))?.scrollIntoView();
  };

  const showResume = () => {
    const [box] = parts(".resume");
    if (!box) return;
    const last = [...progress.solved()].pop();
    const hand = last && unsolvedAfter(last);
    box.hidden = !hand;
    if (hand) box.replaceChildren(button(hand.address, site.say("resume", { title: titleOf(hand.page) })));
  };

  /** @param {HTMLElement} fold A part of the contents. @param {HTMLElement | undefined} here */
  const stage = (fold, here) => {
    const pages = parts("[data-lessons]", fold).filter((page) => progress.lessonsOf(page).length);
    const { done, total } = progress.count(pages);
    const stops = pages.map((page) => {
      const link = make("a", { href: page.getAttribute("href") }, titleOf(page));
      progress.tick(link, progress.count([page]));
      if (page === here) link.setAttribute("aria-current", "step");
      return make("li", {}, link);
    });
    const bar = make("progress", { max: total, value: done, ariaHidden: "true" });
    const counted = make("small", {}, site.say("some_done", { done, total }));
    const summary = make("summary", {}, make("b", {}, titleOf(part("summary", fold))), counted, bar);
    return make("details", { open: pages.some((page) => page === here) }, summary, make("ol", {}, ...stops));
  };

  const showMap = () => {
    const last = [...progress.solved()].pop();
    const here = last ? unsolvedAfter(last)?.page : undefined;
    const folds = parts("#contents details").filter((fold) => fold.querySelector("[data-lessons]"));
    for (const map of parts(".map")) map.replaceChildren(...folds.map((fold) => stage(fold, here)));
  };

  for (const show of [showOnward, showMap]) {
    show();
    addEventListener("kaarttafel-progress", show);
  }
  // Not when the front page's own hand is won: that would push the table away, and it has its own way on.
  showResume();
  addEventListener("pageshow", showResume);
  addEventListener("kaarttafel-tables", returnToAnchor, { once: true });
  for (const moment of ["kaarttafel-tables", "hashchange"]) addEventListener(moment, arrive);
}

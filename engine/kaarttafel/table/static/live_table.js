// A live table: it draws the presenter's views and sends it the reader's actions, one at a time. It knows no rule.

import { askToPersist, readStorage, setAsideFile, writeStorage } from "./backup.js";
import { KeptGroup } from "./group.js";
import { depart, Keeper, takeParcel } from "./keeping.js";
import { celebrate } from "./motion.js";
import { linkFragment, saveFile, webAddress } from "./sharing.js";
import { everyBlock, Surface } from "./surface.js";

/** @import { Draft } from "./surface.js" */
/** @import { Action, Answer, Block, Button, Field, Mounting, Place, Request, Shown, State, Tone, View } from "./view.js" */

/** @typedef {"auto" | "catchUp" | "pressed"} Cause */
/** @typedef {{ action: Action, selected?: string[], place?: Place } & Partial<Record<Cause, boolean>>} Task */

const RETRY_MS = 4000;

/** @param {View | null} view */
const hasFelt = (view) => view?.blocks.some(({ type }) => type === "felt");

/** @param {View | null} view */
const fieldsOf = (view) => everyBlock(view?.blocks ?? []).filter((block) => block.type === "field");

export class LiveTable {
  /** @type {State | null} */
  state = null;
  /** @type {View | null} */
  view = null;
  /** @type {Task[]} */
  waiting = [];
  /** @type {Partial<Task> | null} */
  running = null;
  /** Whether the table has been scrolled into view, and whether its last request was refused. */
  seen = false;
  stumbled = false;
  /** Whether the presenter was out of reach for a kept game, or for a table that has nothing to show yet. */
  isAway = false;
  /** Whether the last move was made in another tab, which then has the first turn to let the bots play. */
  following = false;
  closed = false;
  listening = new AbortController();
  timer = 0;
  /** @type {((isTakenIn: boolean) => void)[]} */
  whenIdle = [];

  /** @param {HTMLElement} element @param {Mounting} options */
  constructor(element, { request, first, provisional, send, root, keep, onView, visit, search }) {
    this.element = element;
    this.request = request;
    this.send = send;
    this.onView = onView;
    this.keeper = new Keeper(keep);
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    const linked = new URLSearchParams(search ?? `${location.search}&${linkFragment()}`);
    const query = { ...Object.fromEntries(linked), ...visit?.query };
    this.visit = { query, seed: visit?.seed ?? seed };
    this.link = Object.keys(query).filter((name) => name !== "class");
    this.group = keep ? new KeptGroup(query.class, () => this.enqueue({ action: { type: "show" }, auto: true })) : null;
    element.classList.add("kaarttafel");
    if (request.screen === "lesson" && request.setup?.id) element.dataset.lesson = request.setup.id;
    this.surface = new Surface(element, {
      lang: request.lang ?? "en",
      root,
      onPress: (button) => this.press(button),
      onChange: (field) => this.change(field),
      pending: () => this.running && new Promise((resolve) => this.whenIdle.push(resolve)),
    });
    this.sight = new IntersectionObserver((entries) => this.notice(entries), { rootMargin: "-15% 0px" });
    this.sight.observe(element);

    this.kept = this.keeper.load();
    const personal =
      provisional || this.kept || this.group?.load() || request.setup?.fresh || Object.keys(query).length > 0;
    this.opened = Boolean(first?.view && !personal);
    // A kept game never starts from the view made ahead, which shows another game.
    const { lang, view } = this.keeper.peek() ?? {};
    // Nor does a link that holds what is to be shown, or a tab that is somewhere else than the one that wrote last.
    if ((keep && linkFragment()) || (this.keeper.place() && this.keeper.isElsewhere(view?.place)))
      this.showOnly(this.surface.words.loading, "quiet");
    else if (this.kept && view && lang === request.lang) this.show({ state: this.kept, view });
    else if (first?.view && !this.kept) this.show(first);
    else this.showOnly(this.surface.words.loading, "quiet");

    const { signal } = this.listening;
    for (const change of ["storage", "pageshow"]) addEventListener(change, () => this.checkOtherTabs(), { signal });
    addEventListener("popstate", () => this.returnToPlace(), { signal });
    /** @param {Event} event The page around a table may have buttons of its own for it. */
    const obey = (event) => this.enqueue({ action: /** @type {CustomEvent} */ (event).detail, pressed: true });
    element.addEventListener("kaarttafel-action", obey, { signal });
    // A link that differs from this page only in its fragment loads no new page by itself.
    if (keep) addEventListener("hashchange", () => linkFragment() && location.reload(), { signal });
    const sent = keep && takeParcel();
    if (sent) this.enqueue({ action: sent });
    else if (!this.opened) this.work();
  }

  close() {
    this.closed = true;
    clearTimeout(this.timer);
    this.sight.disconnect();
    this.listening.abort();
    this.group?.close();
    this.surface.close();
  }

  /** @param {IntersectionObserverEntry[]} entries */
  notice(entries) {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    this.sight.disconnect();
    this.seen = true;
    this.pace();
  }

  /** @param {Button} button */
  press(button) {
    if (button.action === "save_set_aside") return saveFile(setAsideFile(this.setAsideKeys()));
    // A second press before the first has been answered was aimed at a table that is about to change.
    if (!button.quick && [this.running, ...this.waiting].some((task) => task?.pressed)) return;
    const action = { type: button.action, ...button.args, cards: this.surface.selectedCards() };
    this.enqueue({ action, pressed: true, selected: [...this.surface.selected] });
  }

  /** @param {Field} field */
  change(field) {
    if (this.waiting.some(({ action }) => action.changed === field.name)) return;
    this.enqueue({ action: { type: field.sends, changed: field.name, cards: this.surface.selectedCards() } });
  }

  checkOtherTabs() {
    if (!this.opened || !this.keeper.isBehind()) return;
    this.waiting.push({ action: { type: "show" }, catchUp: true });
    this.work();
  }

  /** After Back or Forward. The task holds the place, since an answer that is on its way still writes the old one. */
  returnToPlace() {
    const place = this.keeper.place();
    if (place && this.keeper.isElsewhere(this.view?.place)) this.enqueue({ action: { type: "show" }, place });
  }

  /** @param {Task} task */
  enqueue(task) {
    this.seen = true;
    this.waiting.push(task);
    this.work();
  }

  pace() {
    clearTimeout(this.timer);
    const auto = this.view?.auto;
    if (this.running || this.closed) return;
    if (!this.opened && this.isAway) this.timer = setTimeout(() => this.work(), RETRY_MS);
    if (!auto || !this.seen || !this.opened) return;
    const pause = this.stumbled || this.following ? Math.max(auto.pause, RETRY_MS) : auto.pause;
    this.timer = setTimeout(() => this.enqueue({ action: { cards: [], ...auto.action }, auto: true }), pause);
  }

  async work() {
    if (this.running) return;
    clearTimeout(this.timer);
    this.running = {};
    this.element.dataset.busy = "";
    try {
      if (!this.opened) await this.open();
      while (this.opened && this.waiting.length && !this.closed) {
        const [task] = this.waiting.splice(0, 1);
        this.running = task;
        this.keeper.keepPlace(task.place);
        const stillHolds = !this.keeper.isBehind() || (await this.catchUp());
        if (stillHolds && !task.catchUp) await this.perform(task);
      }
    } finally {
      this.waiting = [];
      this.running = null;
      delete this.element.dataset.busy;
      for (const resolve of this.whenIdle.splice(0)) resolve(!this.stumbled);
      this.pace();
    }
  }

  /** @param {Partial<Request>} parts @returns {Promise<Answer>} */
  async ask(parts) {
    try {
      const group = this.group && { group: this.group.load() ?? {} };
      const answer = await this.send({ ...this.request, visit: this.visit, ...group, ...parts });
      this.group?.take(answer);
      if (answer.view || answer.error) return answer;
    } catch {
      // No answer at all is reported like one that cannot be read.
    }
    return { error: this.surface.words.no_answer, failed: true };
  }

  /**
   * Shows a state from this tab's own place in it, unless another tab has made that impossible.
   * @param {State | null} state
   */
  async askToShow(state, visit = this.visit) {
    const [action, place] = [{ type: "show" }, this.keeper.place()];
    const answer = place && (await this.ask({ visit, action, state: { ...state, ...place } }));
    return answer && (answer.view || answer.failed) ? answer : this.ask({ visit, action, state });
  }

  /** Starts from the kept state and the link. A link that is refused never costs the state. @returns {Promise<void>} */
  async open() {
    const unlinked = Object.fromEntries(Object.entries(this.visit.query).filter(([name]) => !this.link.includes(name)));
    const queries = this.link.length ? [this.visit.query, unlinked] : [unlinked];
    this.kept = this.keeper.load();
    const states = this.kept ? [this.kept, null] : [null];
    let refusal = "";
    for (const { query, state } of states.flatMap((state) => queries.map((query) => ({ query, state })))) {
      const visit = { ...this.visit, query };
      const answer = await (state ? this.askToShow(state, visit) : this.ask({ visit }));
      this.isAway = Boolean(answer.failed && (this.kept || !this.view));
      if (answer.failed) return this.cannotOpen(answer.error);
      if (!answer.view) {
        refusal = answer.error;
        continue;
      }
      // What a link brings must be added to what another tab has written meanwhile, or it would be lost.
      if (this.link.length && this.keeper.isBehind()) return this.open();
      const setAside = this.kept && !state;
      if (setAside) this.keeper.setAside();
      if (JSON.stringify(answer.state) !== JSON.stringify(this.state)) this.dropPresses();
      Object.assign(this, { visit, opened: true });
      this.surface.relax();
      this.show(answer);
      if (!this.keeper.isBehind()) this.keep(answer);
      if (refusal) this.surface.say(setAside ? `${this.surface.words.set_aside} ${refusal}` : refusal, "bad");
      this.stumbled = Boolean(refusal);
      if (this.keeper.key) this.leaveLink();
      if ((state || this.link.length) && this.request.screen !== "lesson") this.surface.revealOnArrival();
      return;
    }
    this.cannotOpen(refusal);
  }

  /**
   * Takes over what another tab has played. What was pressed here was aimed at the table from before that, and holds
   * only if this tab has a place of its own at which nothing has changed. Gives whether it holds.
   */
  async catchUp() {
    const { known } = this.keeper;
    const answer = await this.askToShow(this.keeper.load());
    const hasStayed = Boolean(this.keeper.place()) && answer.view?.scene === this.view?.scene;
    const holds = hasStayed && JSON.stringify(answer.view?.blocks) === JSON.stringify(this.view?.blocks);
    if (!holds) this.waiting = this.waiting.filter((task) => task.catchUp || task.place);
    if (!answer.view) {
      this.keeper.known = known;
      this.stumbled = true;
      this.surface.say(answer.error, "bad");
      return false;
    }
    this.following = true;
    if (!holds) {
      this.surface.selected.clear();
      if (hasStayed) this.keepTyping(answer.view);
      else this.surface.drafts.clear();
    }
    this.show(answer);
    if (!holds) this.surface.say(`${this.surface.words.other_tab} ${answer.view.status.text}`, "hint");
    return holds;
  }

  /** What is typed here is sent again, but not into a field that the other tab has changed. @param {View} view */
  keepTyping(view) {
    const now = new Map(fieldsOf(view).map(({ name, value }) => [name, value]));
    for (const field of fieldsOf(this.view)) {
      const draft = this.surface.drafts.get(field.name);
      if (now.get(field.name) !== field.value) this.surface.drafts.delete(field.name);
      else if (draft && field.sends && draft.value !== field.value) this.change(field);
    }
  }

  /** @param {Shown} answer */
  keep({ state, view }) {
    const isKept = this.keeper.save(state, {
      lang: this.request.lang,
      view: { ...view, download: null, departure: null, storage: null },
    });
    if (this.keeper.key && (view.storage?.persist || this.group?.isAgreed)) askToPersist();
    this.surface.warn(isKept && !this.group?.unsaved ? "" : this.surface.words.not_kept);
  }

  /** A table that is kept follows a link once. A reload must not undo what was changed since. */
  leaveLink() {
    const address = new URL(location.href);
    const isKept = this.keeper.load() && !this.group?.unsaved;
    for (const name of this.link) {
      delete this.visit.query[name];
      if (isKept) address.searchParams.delete(name);
      if (isKept && linkFragment()) address.hash = "";
    }
    if (address.href !== location.href) history.replaceState(history.state, "", address);
  }

  /** What was tapped on the view made ahead does not hold for other cards. */
  dropPresses() {
    this.waiting = this.waiting.filter((task) => !task.selected?.length);
    this.surface.selected.clear();
  }

  /** @param {string} sentence */
  cannotOpen(sentence) {
    if (this.view) return this.surface.say(sentence, "bad");
    const retry = { action: "show", label: this.surface.words.retry, enabled: true };
    this.showOnly(sentence, "bad", { type: "buttons", buttons: [retry], small: true });
  }

  /** @param {string} sentence @param {Tone} tone @param {Block[]} blocks */
  showOnly(sentence, tone, ...blocks) {
    this.surface.show([{ type: "status" }, ...blocks]);
    this.surface.say(sentence, tone);
  }

  /** @param {Task} task @returns {Promise<void>} */
  async perform(task) {
    const { action, auto, place, pressed, selected = [] } = task;
    const { surface } = this;
    const drafts = [...surface.drafts];
    const stored = this.view?.storage?.read_by.includes(action.type) ? { stored: readStorage(this.keeper.key) } : {};
    const fields = surface.fieldValues();
    const sent = { state: this.state, action: { ...action, ...stored, fields } };
    const answer = await (place ? this.askToShow(this.state) : this.ask(sent));
    if (this.closed) return;
    if (this.keeper.isBehind()) return (await this.catchUp()) ? this.perform(task) : undefined;
    this.following = false;
    this.stumbled = Boolean(answer.error);
    if (!answer.view) {
      // What was typed can be mended. A refused switch or file would only be refused again with each later action.
      /** @param {[string, Draft]} draft */
      const untyped = ([name, { kind }]) => name === action.changed && ["switch", "choice", "file"].includes(kind);
      surface.forget(drafts.filter(untyped));
      // Refused cards go back, or they would join the card that the refusal suggests and be refused again.
      if (!answer.failed) for (const key of selected) surface.selected.delete(key);
      surface.redraw();
      surface.say(answer.error, "bad");
      if (pressed || drafts.some(untyped)) surface.revealStatus();
      return;
    }
    if (!auto && !answer.view.keep_input) {
      /** @param {string} name */
      const unsent = (name) => this.waiting.some((task) => task.action.changed === name);
      surface.forget(drafts.filter(([name]) => !unsent(name) && !(action.changed && surface.isTypingIn(name))));
      for (const key of selected) surface.selected.delete(key);
    }
    if (action.changed) surface.forget(drafts.filter(([name, { kind }]) => name === action.changed && kind === "file"));
    if (action.type === "restart") surface.relax();
    const newlySolved = answer.view.solved && !this.view?.solved;
    const hadFelt = hasFelt(this.view);
    const isNewScene = hadFelt !== hasFelt(answer.view) || this.view?.scene !== answer.view.scene;
    const hadHand = surface.playArea().buttons;
    this.show(answer);
    this.keep(answer);
    if (!auto && (isNewScene || (!hadHand && surface.playArea().buttons))) surface.revealStart();
    else if (!hadFelt && hasFelt(answer.view) && surface.isNarrow()) surface.revealStart();
    else if (pressed && answer.view.status.tone === "bad") surface.revealStatus();
    else if (drafts.some(([, { kind }]) => kind === "file") && answer.view.storage) surface.revealStart();
    if (newlySolved) celebrate(this.element);
    const { download, departure, storage } = answer.view;
    if (storage && !writeStorage(storage.writes)) surface.warn(surface.words.not_kept);
    if (download) saveFile(download);
    const address = departure && webAddress(departure.address, surface.root);
    if (departure && address && !depart(address, departure.action)) surface.warn(surface.words.not_kept);
  }

  /** @param {Shown} answer */
  show({ state, view }) {
    Object.assign(this, { state, view });
    this.keeper.keepPlace(view.place);
    this.element.toggleAttribute("data-solved", Boolean(view.solved));
    this.surface.say(view.status.text, view.status.tone);
    this.surface.show([...view.blocks, ...this.setAsideOffer()]);
    this.onView?.(view);
  }

  setAsideKeys() {
    return [this.keeper, this.group?.isRead && this.group.keeper].flatMap((keeper) =>
      keeper ? keeper.setAsideKeys() : [],
    );
  }

  /** @returns {Block[]} */
  setAsideOffer() {
    const button = { action: "save_set_aside", label: this.surface.words.save_set_aside, enabled: true };
    return this.setAsideKeys().length ? [{ type: "buttons", buttons: [button], small: true }] : [];
  }
}

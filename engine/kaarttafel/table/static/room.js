// The page of a room: its door, and then a table whose views the server sends. The address's fragment names the room.

import { Connection } from "./connection.js";
import { forgetRoom, ownSecret, rememberRoom, visitedRooms } from "./seat.js";
import { linkFragment } from "./sharing.js";
import { LiveTable } from "./live_table.js";
import { everyBlock } from "./surface.js";
import { mount as mountTable } from "./table.js";
import { classFor, withOwnSets } from "./teaching.js";
import { TurnSignal } from "./turn.js";

/** @import { Action, Frame, Mounting, Shown, View } from "./view.js" */

// About the time between deciding to tap and tapping.
const REACTION_MS = 500;

/** @param {View | null} view */
const buttonsOf = (view) =>
  everyBlock(view?.blocks ?? []).flatMap((block) => (block.type === "buttons" ? block.buttons : []));

/** A table that keeps nothing itself. Its state is the number of the position that it shows. */
class RoomTable extends LiveTable {
  settling = 0;

  /** @override */
  keep() {}

  /** @param {Shown} answer A view that someone else's move has brought. */
  receive(answer) {
    const isNewScene = this.view?.scene !== answer.view.scene;
    if (isNewScene) this.surface.selected.clear();
    if (isNewScene) this.surface.relax();
    const { status } = this.surface;
    // A refusal can still be read when somebody comes or goes.
    const isSamePosition = !isNewScene && JSON.stringify(answer.state) === JSON.stringify(this.state);
    const refusal = isSamePosition && this.stumbled && status.dataset.tone === "bad" ? status.textContent : "";
    const isSwapped = this.replacesButtons(answer.view);
    if (isSwapped) this.settle();
    this.show(answer);
    if (refusal && !isSwapped) this.surface.say(refusal, "bad");
    if (isNewScene) this.surface.revealStart();
    this.pace();
  }

  /** Whether a button that could be pressed is gone from this view. @param {View} view */
  replacesButtons(view) {
    const actions = new Set(buttonsOf(view).map(({ action }) => action));
    return buttonsOf(this.view).some(({ action, enabled }) => enabled && !actions.has(action));
  }

  /** For a moment no button takes a tap: one meant for "Let it go" must not land on "Pass". */
  settle() {
    clearTimeout(this.settling);
    this.element.dataset.settling = "";
    this.settling = setTimeout(() => delete this.element.dataset.settling, REACTION_MS);
  }

  /** The room is gone, or will not have this device. What was sent gets no answer. @param {string} sentence */
  end(sentence) {
    this.close();
    this.running = null;
    delete this.element.dataset.busy;
    const [address] = location.href.split("#");
    this.showOnly(sentence, "bad", { type: "link", label: this.surface.words.to_door, address, copy: "", qr: [] });
  }
}

/**
 * Gives the function that leaves the room's table.
 * @param {HTMLElement} element
 * @param {Mounting} options
 * @param {{ room: string } | { new: Action }} wanted
 * @param {Action} [first] What to do there at once.
 */
function enter(element, { request, root, visit }, wanted, first) {
  const { secret, isKept } = ownSecret();
  const lang = request.lang ?? "en";
  const signal = new TurnSignal(element, lang);
  const warn = (isCut = false) => table.surface.warn(isCut ? words.reconnecting : isKept ? "" : words.seat_not_kept);
  let remembered = "";

  /** @param {Frame} frame */
  const hear = (frame) => {
    if (frame.ended) {
      if (frame.is_gone) forgetRoom(connection.room);
      table.end(frame.ended);
    } else if (frame.view && frame.re === undefined && table.opened) {
      table.receive({ state: { step: frame.step }, view: frame.view });
    }
    if (frame.teaches) element.dataset.room = "board";
    if (frame.view && !frame.invitation) {
      // This device has left, or was removed.
      remembered = "";
      forgetRoom(connection.room);
    }
    if (frame.invitation && frame.label && remembered !== frame.label) {
      remembered = frame.label;
      rememberRoom(frame.invitation, frame.label, frame.teaches);
      if ("new" in wanted && !linkFragment()) history.pushState(history.state, "", `#room=${frame.invitation}`);
    }
    if (frame.view || frame.ended) signal.set(Boolean(frame.is_wanted), frame.step);
  };

  const hello = { secret, lang, class_code: visit?.query?.class, ...wanted };
  const connection = new Connection(new URL("api/room", root), hello, hear, warn);
  const table = new RoomTable(element, {
    request,
    root,
    search: "",
    async send({ state, action = { type: "show" } }) {
      const message = { ...state, action: withOwnSets(action, hello.class_code) };
      const { view, step, error = "" } = await connection.ask(message);
      return view ? { state: { step }, view } : { error };
    },
  });
  const { words } = table.surface;
  element.dataset.room = "";
  warn();
  if (first) table.enqueue({ action: first, pressed: true });
  return () => {
    connection.close();
    signal.close();
    table.close();
    delete element.dataset.room;
    delete element.dataset.busy;
  };
}

const namedRoom = () => new URLSearchParams(linkFragment()).get("room");
const namedClass = () => classFor(new URLSearchParams(linkFragment()));

/**
 * @param {HTMLElement} element
 * @param {Mounting} options Those of the door, which is a table like any other.
 */
export function mount(element, options) {
  let leave = () => {};

  /** @param {import("./view.js").Request} request */
  async function send(request) {
    const answer = await options.send({ ...request, setup: { rooms: visitedRooms() } });
    const departure = answer.view?.departure;
    if (!answer.view || !departure) return answer;
    // The door first takes in this answer, and so keeps the name that was typed.
    setTimeout(() => {
      if (departure.action.type === "new_room") {
        leave();
        leave = enter(element, options, { new: departure.action });
      } else location.hash = new URL(departure.address, options.root).hash;
    });
    return { ...answer, view: { ...answer.view, departure: null } };
  }

  function follow() {
    const [room, taught] = [namedRoom(), namedClass()];
    leave();
    if (taught) {
      // Such a link is followed once: a reload must not open another class, or ask again.
      const { wanted, first } = taught;
      history.replaceState(history.state, "", "room" in wanted ? `#room=${wanted.room}` : location.href.split("#")[0]);
      leave = enter(element, options, wanted, first);
    } else leave = room ? enter(element, options, { room }) : mountTable(element, { ...options, send });
  }

  addEventListener("hashchange", ({ oldURL }) => {
    // A link to a part of this page, such as "skip to the text", does not leave the room.
    if (location.hash && !namedRoom() && !namedClass()) history.replaceState(history.state, "", oldURL);
    else follow();
  });
  follow();
}

// A web socket to a room that comes back by itself. A message is sent again until the server has answered it.

import { randomLetters } from "./seat.js";

/** @import { Frame } from "./view.js" */

// The server sends something every ten seconds, and answers a move at once.
const SILENCE_MS = 25_000;
const ANSWER_MS = 12_000;
const PAUSES_MS = [0, 500, 1000, 2000, 4000];
// A connection that is back within this time was not worth a warning.
const UNNOTICED_MS = 1500;

export class Connection {
  /** @type {WebSocket | null} */
  socket = null;
  /** @type {{ number: number, text: string, resolve: (frame: Frame) => void } | null} */
  pending = null;
  sent = 0;
  failures = 0;
  timer = 0;
  warning = 0;
  listening = new AbortController();

  /**
   * @param {URL} address
   * @param {{ room?: string, new?: object }} hello
   * @param {(frame: Frame) => void} onFrame
   * @param {(isCut: boolean) => void} onCut
   */
  constructor(address, hello, onFrame, onCut) {
    this.address = address.href.replace(/^http/, "ws");
    this.hello = { ...hello, tab: randomLetters() };
    this.onFrame = onFrame;
    this.onCut = onCut;
    const { signal } = this.listening;
    // A phone that wakes cannot tell whether its socket still lives.
    document.addEventListener("visibilitychange", () => document.hidden || this.connect(), { signal });
    addEventListener("online", () => this.connect(), { signal });
    addEventListener("offline", () => this.onCut(true), { signal });
    addEventListener("pageshow", ({ persisted }) => persisted && this.connect(), { signal });
    addEventListener("pagehide", () => this.drop(), { signal });
    this.connect();
  }

  get room() {
    return this.hello.room ?? "";
  }

  connect() {
    this.drop();
    const socket = new WebSocket(this.address);
    this.socket = socket;
    socket.onopen = () => {
      socket.send(JSON.stringify(this.hello));
      if (this.pending) socket.send(this.pending.text);
    };
    socket.onmessage = ({ data }) => this.hear(JSON.parse(data));
    socket.onclose = () => this.retry();
    this.expect(ANSWER_MS);
  }

  drop() {
    clearTimeout(this.timer);
    if (!this.socket) return;
    Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null });
    this.socket.close();
    this.socket = null;
  }

  /** @param {number} within */
  expect(within) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.retry(), within);
  }

  retry() {
    this.drop();
    this.warning ||= setTimeout(() => this.onCut(true), UNNOTICED_MS);
    const pause = PAUSES_MS[Math.min(this.failures++, PAUSES_MS.length - 1)];
    // Thirty phones do not all come back in the same instant.
    this.timer = setTimeout(() => this.connect(), pause * (0.5 + Math.random()));
  }

  /** @param {Frame} frame */
  hear(frame) {
    clearTimeout(this.warning);
    Object.assign(this, { failures: 0, warning: 0 });
    this.expect(SILENCE_MS);
    this.onCut(false);
    if (frame.invitation) Object.assign(this.hello, { room: frame.invitation, new: undefined });
    if (frame.ended) this.close();
    this.onFrame(frame);
    const { pending } = this;
    if (!pending || frame.re !== pending.number) return;
    this.pending = null;
    pending.resolve(frame);
  }

  /** One message at a time. @param {object} message @returns {Promise<Frame>} */
  ask(message) {
    const number = ++this.sent;
    const text = JSON.stringify({ ...message, number });
    if (this.socket?.readyState === WebSocket.OPEN) {
      this.socket.send(text);
      this.expect(ANSWER_MS);
    }
    return new Promise((resolve) => {
      this.pending = { number, text, resolve };
    });
  }

  close() {
    this.listening.abort();
    clearTimeout(this.warning);
    this.drop();
  }
}

// Making a turn hard to miss: a glow, the tab's title, a buzz, and two notes for whoever is not looking.

import { wordsIn } from "./words.js";

const REMINDER_MS = 20_000;
const NOTES_HZ = [660, 880];

export class TurnSignal {
  /** @type {AudioContext | null} */
  audio = null;
  isOn = false;
  /** @type {number | undefined} */
  step = undefined;
  timer = 0;
  title = document.title;
  listening = new AbortController();

  /** @param {HTMLElement} element @param {string} lang */
  constructor(element, lang) {
    this.element = element;
    this.words = wordsIn(lang);
    // A browser allows sound, and keeps the screen on, only after a tap. Neither is needed to play.
    const onTap = () => {
      clearTimeout(this.timer);
      this.audio ??= new AudioContext();
      this.stayAwake();
    };
    element.addEventListener("click", onTap, { signal: this.listening.signal });
  }

  async stayAwake() {
    if (this.wakeLock?.released !== false) this.wakeLock = await navigator.wakeLock?.request().catch(() => undefined);
  }

  /** @param {boolean} isOn @param {number} [step] */
  set(isOn, step) {
    if (isOn === this.isOn && step === this.step) return;
    const hasBegun = isOn && !this.isOn;
    Object.assign(this, { isOn, step });
    this.element.toggleAttribute("data-your-turn", isOn);
    document.title = isOn ? `● ${this.words.your_turn} · ${this.title}` : this.title;
    clearTimeout(this.timer);
    if (hasBegun) this.buzz();
    if (isOn) this.timer = setTimeout(() => this.chime(), document.hidden && hasBegun ? 0 : REMINDER_MS);
  }

  buzz() {
    if (this.audio) navigator.vibrate?.([80, 60, 80]);
  }

  chime() {
    const { audio } = this;
    if (!audio) return;
    this.buzz();
    // Thirty phones in a classroom stay silent.
    if ("classroom" in document.documentElement.dataset) return;
    audio.resume();
    for (const [at, frequency] of NOTES_HZ.entries()) {
      const [note, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
      const start = audio.currentTime + 0.15 * at;
      volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + 0.3);
      note.connect(volume).connect(audio.destination);
      note.start(start);
      note.stop(start + 0.3);
    }
  }

  close() {
    this.set(false);
    this.listening.abort();
    this.audio?.close();
    this.wakeLock?.release();
  }
}

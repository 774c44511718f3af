// A tap is on its way until the companion says what became of it. The page never guesses: on a
// stalled link, a tap that it called lost might still arrive.

import { say } from "./words.js";

// In milliseconds.
const SLOW = 800;
const WARNING = 5000;

export class Taps {
  // What the player must be told, if anything.
  news = "";
  #onItsWay = null;
  // The latest that was taken. Somebody else's move may still have come first.
  #taken = null;
  // The companion's clock, less this phone's.
  #offset = 0;
  #timer;

  constructor(send, onChange) {
    Object.assign(this, { send, onChange });
  }

  setClock(now) {
    this.#offset = now - Date.now();
  }

  /** One at a time. The stamp lets the companion refuse a tap that was held up. */
  make(offer, revision, live) {
    if (this.#onItsWay) return;
    if (!live) return this.#miss(offer);
    const id = crypto.getRandomValues(new Uint32Array(2)).join();
    this.#onItsWay = { type: "tap", id, offer, revision, at: Date.now() + this.#offset };
    this.send(this.#onItsWay);
    this.#tell("", SLOW, "onItsWay");
  }

  /** On a new socket. The companion decides only once, whichever copy it gets first. */
  askAgain() {
    if (this.#onItsWay) this.send(this.#onItsWay);
  }

  hear({ id, taken }, state) {
    if (id !== this.#onItsWay?.id) return;
    const tap = this.#onItsWay;
    [this.#onItsWay, this.#taken] = [null, taken ? tap : null];
    this.#tell("");
    // A restarted table is paused, and no longer knows which taps it took.
    if (!taken && !state?.match?.rung && !state?.match?.paused) this.#miss(tap.offer);
    if (state) this.follow(state);
  }

  follow({ beaten, match }) {
    if (this.#taken && this.#taken.id === beaten) {
      this.#miss(this.#taken.offer);
      this.#taken = null;
    }
    if (match?.rung && !this.#onItsWay) this.#tell("");
  }

  #miss(offer) {
    this.#tell(offer === "bell" ? "bellMissed" : "tapMissed", WARNING, "");
  }

  /** Says one thing now, and after `delay` another. */
  #tell(words, delay, next) {
    clearTimeout(this.#timer);
    if (delay) this.#timer = setTimeout(() => this.#tell(next), delay);
    const news = words && say(words);
    if (news === this.news) return;
    this.news = news;
    this.onChange();
  }
}

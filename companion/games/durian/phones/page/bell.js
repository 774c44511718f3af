// A bell is never kept for later, so a player must be told when theirs did not ring.

import { say } from "./words.js";

// In milliseconds.
const PATIENCE = 2000;
const WARNING = 5000;

export class Bell {
  // The revision at which it was struck, while there is no answer.
  #struckAt = null;
  #missed = false;
  #timer;

  constructor(onChange) {
    this.onChange = onChange;
  }

  get warning() {
    return this.#missed ? say("bellMissed") : "";
  }

  struck({ revision }, live) {
    if (!live) return this.#miss();
    this.#struckAt = revision;
    this.#after(PATIENCE, () => this.#miss());
  }

  follow({ revision, match }) {
    if (match?.rung) {
      clearTimeout(this.#timer);
      [this.#struckAt, this.#missed] = [null, false];
    } else if (this.#struckAt !== null && revision !== this.#struckAt) {
      // Somebody else's move came first.
      this.#miss();
    }
  }

  #miss() {
    [this.#struckAt, this.#missed] = [null, true];
    this.#after(WARNING, () => {
      this.#missed = false;
      this.onChange();
    });
    this.onChange();
  }

  #after(delay, work) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(work, delay);
  }
}

// The big screen takes its time over a check. A phone must not give the ending away.

import { say } from "./words.js";

const CHECK_TIME = 5500;

export class Suspense {
  // While the ending is held back: the match as it was before the check.
  #before = null;
  #timer;

  constructor(onOver) {
    this.onOver = onOver;
  }

  follow(before, match) {
    if (!match?.check || match.rewound) {
      this.#before = null;
    } else if (before && !before.check) {
      this.#before = before;
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => {
        this.#before = null;
        this.onOver();
      }, CHECK_TIME);
    }
  }

  /** The match as it may be shown now. */
  veil(match) {
    const before = this.#before;
    if (!before) return match;
    return {
      ...match,
      checking: true,
      prompt: say("checking"),
      check: null,
      last_check: before.last_check,
      winners: [],
      who_won: "",
      next_token: before.next_token,
      offers: match.offers.filter((offer) => offer !== "next"),
      seats: match.seats.map((seat, n) => ({ ...seat, score: (before.seats[n] ?? seat).score })),
    };
  }
}

// A WebSocket that keeps coming back. Times are in milliseconds.

// The companion sends a beat every two seconds.
const LATE = 3000;
const SILENCE = 6000;
const FIRST_RETRY = 250;
const SLOWEST_RETRY = 4000;

export class Link {
  #socket = null;
  #timer;
  #heardAt = 0;
  #retry = FIRST_RETRY;

  /** `greeting()` gives each socket's first message, or null while there is nothing to say. */
  constructor({ greeting, onMessage, onLost }) {
    Object.assign(this, { greeting, onMessage, onLost });
    addEventListener("online", () => this.#wake());
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
  }

  /** Starts afresh. With no greeting it stays closed, so there is no hurry to type a code. */
  dial() {
    this.#hangUp();
    const greeting = this.greeting();
    if (!greeting) return;
    const socket = (this.#socket = new WebSocket(`ws://${location.host}${location.pathname}socket`));
    socket.onopen = () => this.send(greeting);
    socket.onclose = () => this.#lose();
    socket.onmessage = ({ data }) => {
      this.#heardAt = Date.now();
      this.#retry = FIRST_RETRY;
      this.#after(SILENCE, () => this.#lose());
      this.onMessage(JSON.parse(data));
    };
    this.#after(SILENCE, () => this.#lose());
  }

  /** Now or never: a tap that arrived late would mean something else. */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  #lose() {
    this.#hangUp();
    this.#after(this.#retry, () => this.dial());
    this.#retry = Math.min(2 * this.#retry, SLOWEST_RETRY);
    this.onLost();
  }

  /** After a sleep, a socket may look open though the other end has long gone. */
  #wake() {
    if (this.#socket && Date.now() - this.#heardAt > LATE) this.#lose();
    if (!this.#socket) this.dial();
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
  }

  #after(delay, deed) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(deed, delay);
  }
}

// The turn's clock counts down between states. Only the companion says when time is up.

import { all, byId, fill } from "./dom.js";

const HURRY_SECONDS = 10;
let timer;

export function setClock(clock) {
  clearTimeout(timer);
  byId("clock").classList.toggle("stopped", !clock);
  if (clock) tick(performance.now() + clock.left * 1000);
  else showTime("");
}

const showTime = (time) => all(".seconds").forEach((place) => fill(place, time));

function tick(end) {
  const left = Math.max(0, end - performance.now());
  const seconds = Math.ceil(left / 1000);
  showTime(`${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
  byId("clock").classList.toggle("hurry", seconds <= HURRY_SECONDS);
  if (left) timer = setTimeout(tick, left % 1000, end);
}

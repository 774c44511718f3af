// The game's pieces, as they look on a phone.

import { art } from "./dom.js";
import { figure } from "./widgets.js";
import { say } from "./words.js";

export const half = ({ fruit, amount, label }) =>
  figure(`half ${fruit} of-${amount}`, label, Array.from({ length: amount }, () => art(fruit)));

/** Face down for null. */
export function card(face) {
  if (!face) return figure("card", say("faceDown"), art("card-back"));
  if (face.gorilla) return figure("card gorilla", face.label, art(face.gorilla));
  return figure("card", face.label, face.halves.map(half));
}

// There are pictures up to seven.
export const token = (points) => art(`angry-${Math.min(points, 7)}`, say("token", { points }));

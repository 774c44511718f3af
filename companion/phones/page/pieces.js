// The game's pieces, as they look on a phone.

import { art, make } from "./dom.js";
import { say } from "./words.js";

/** Several pictures that a screen reader takes as one. */
export const figure = (kind, label, ...parts) =>
  make("span", { class: kind, role: "img", "aria-label": label }, ...parts);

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

const ABSENCES = { away: "unplugged", free: "phone" };

export const presence = (phone) =>
  figure(`presence ${phone}`, say(phone), phone in ABSENCES && art(ABSENCES[phone]));

/** A button that is live exactly while the companion offers it. */
export const control = (offer, { offers }, attributes, ...parts) =>
  make("button", { "data-offer": offer, disabled: !offers.includes(offer), ...attributes }, ...parts);

// The parts that every game's page is built from.

import { art, make } from "./dom.js";
import { say } from "./words.js";

/** Several pictures that a screen reader takes as one. */
export const figure = (kind, label, ...parts) =>
  make("span", { class: kind, role: "img", "aria-label": label }, ...parts);

/** Somebody's name, which is broken only at a space or after a hyphen. */
export const named = (name) =>
  make("bdi", {}, name.match(/ |[^ -]+-?|-/g).map((word) => (word === " " ? word : make("span", {}, word))));

export const presence = (phone) =>
  figure(`presence ${phone}`, say(phone), phone === "away" && art("unplugged"));

/** A button that is live exactly while the companion offers it. */
export const control = (offer, { offers }, attributes, ...parts) =>
  make("button", { "data-offer": offer, disabled: !offers.includes(offer), ...attributes }, ...parts);

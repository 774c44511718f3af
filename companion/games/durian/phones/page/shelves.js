// The order board: one shelf for each fruit, which at the check shows its tally.

import { all, art, classes, make } from "./dom.js";
import { half } from "./pieces.js";
import { control, figure } from "./widgets.js";
import { say } from "./words.js";

export const shelves = (match) =>
  match.check?.fruits.map(tally) ?? match.shelves.map((entry) => shelf(entry, match));

const shelf = ({ fruit, total, orders }, match) =>
  make(
    "li",
    { class: "shelf" },
    art(fruit, say(fruit)),
    make("b", { class: classes("total", { none: !total }) }, `${total}`),
    make("div", { class: "orders" }, orders.map((entry) => order(entry, match)).reverse()),
  );

/** An arrow shows each end of a shelf beyond which there are more orders. */
export function markOverflow() {
  for (const row of all(".orders")) {
    // The shelf starts at its newest orders, so it scrolls to the left of zero.
    const older = row.scrollWidth - row.clientWidth + row.scrollLeft;
    row.parentElement.classList.toggle("more-left", older > 4);
    row.parentElement.classList.toggle("more-right", row.scrollLeft < -4);
  }
}
addEventListener("resize", markOverflow);
addEventListener("scroll", markOverflow, true);

function order({ offer, half: front, other_half: back, flipped }, match) {
  const blanks = { half: front.label, other: back.label };
  if (match.offers.includes(offer)) {
    const attributes = { class: "flip", "aria-label": say("flip", blanks) };
    return control(offer, match, attributes, half(front), half(back));
  }
  const label = flipped ? say("flipped", blanks) : front.label;
  return figure("order", label, half(front), flipped && art("icon-shuffle"));
}

const count = (word, amount) =>
  make("span", { class: `count ${word}-count` }, say(word), make("b", {}, `${amount}`));

export const tally = ({ fruits, ordered, stock, short, gorillas }) =>
  make(
    "li",
    { class: classes("shelf tally", { short }) },
    fruits.map((fruit) => art(fruit, say(fruit))),
    count("orders", ordered),
    make("span", { class: "cancellers" }, gorillas.map((face) => art(face, say(face)))),
    count("stock", stock),
    short ? art("cross", say("short")) : art("tick", say("enough")),
  );

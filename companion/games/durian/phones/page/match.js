// The match, from one seat or from none.

import { art, byId, classes, fill, make } from "./dom.js";
import { card, half, token } from "./pieces.js";
import { control, figure, named, presence } from "./widgets.js";
import { markOverflow, shelves } from "./shelves.js";
import { say } from "./words.js";

export const isSeated = (match) => Boolean(match) && match.seat !== null && !match.seats[match.seat].gone;

/** A name for this phone's present turn. Empty while it is somebody else's. */
export const ownTurn = (match) =>
  isSeated(match) && match.turn === match.seat && match.phase !== "deal" && !match.lent ? match.turn_name : "";

export function showMatch(match, warning) {
  const watching = !isSeated(match);
  const seats = match.order.map((n) => !match.seats[n].absent && seat(match.seats[n], n, match));
  byId("match").dataset.seats = seats.filter(Boolean).length;
  byId("back").hidden = !watching;
  byId("bell").hidden = watching;
  // With no link it stays live, so that a strike can be answered with a warning.
  byId("bell").disabled = !match.may_ring;
  byId("last").disabled = !match.last_check;
  byId("headline").classList.toggle("your-turn", Boolean(ownTurn(match)));
  byId("headline").classList.toggle("warning", Boolean(warning));
  fill(byId("headline"), warning ? make("p", {}, warning) : headline(match));
  fill(byId("seats"), seats, extras(match));
  fill(byId("shelves"), shelves(match));
  fill(byId("tray"), tray(match));
  markOverflow();
}

const opening = (check) => (check.idle_gorillas.length ? say("idleGorillas") : check.caller);

function headline({ check, prompt, notice, who_won }) {
  const winners = who_won && make("strong", { id: "winners" }, who_won);
  if (!check) return make("p", {}, winners || prompt, notice && make("small", {}, notice));
  return make("p", {}, winners || make("small", {}, notice || opening(check)), make("span", { id: "verdict" }, check.verdict));
}

function seat({ name, badge, phone, dealt, gone, card: face, score }, n, match) {
  const [own, winner] = [n === match.seat, match.winners.includes(n)];
  const penalised = n === match.check?.penalised;
  return make(
    "li",
    { class: classes("seat", { own, winner, penalised, gone }), "aria-current": n === match.turn && "true" },
    named(name),
    make(
      "div",
      { class: "inventory" },
      dealt ? card(face) : make("span", { class: "card empty" }),
      own && make("small", {}, say("you")),
    ),
    make(
      "div",
      { class: "who" },
      art(winner ? "crown" : `badge-${badge}`, gone ? say("gone") : ""),
      score !== null && figure(classes("score", { some: score }), say("score", { points: score }), `${score}`),
    ),
    phone && presence(phone),
  );
}

/** Drawn gorillas are stock too, so they stand with the seats. */
const extras = ({ gorillas, next_token, over, mood }) =>
  make(
    "li",
    { id: "extras" },
    make("div", {}, gorillas.map(card)),
    !over &&
      make(
        "div",
        {},
        mood && make("img", { id: "mood", src: `/art/${mood.picture}.svg`, alt: mood.rule }),
        figure("next-token", say("nextToken"), token(next_token)),
      ),
  );

/** Beside the bell. The drawn card lands next to the pile, out of reach of a double tap. */
function tray(match) {
  if (match.checking) return make("div", { class: "checking" }, art("manager"));
  if (match.lent) return control("take-back", match, { class: "pill go" }, say("takeBack"));
  if (!match.check && !match.over) return [pile(match), held(match)];
  if (match.next_deal) return control("next", match, { class: "pill go" }, say("next"));
  return make("p", { class: "ending", role: "status" }, match.prompt);
}

const pile = (match) =>
  control(
    "draw",
    match,
    { class: "pile", "aria-label": `${say("draw")}. ${say("pile", { count: match.pile })}` },
    art("card-back"),
    make("b", {}, `${match.pile}`),
  );

function held(match) {
  if (match.offers.includes("draw")) return make("p", { class: "hint", "aria-hidden": "true" }, `← ${say("draw")}`);
  if (!match.held) return make("span", { class: "card empty" });
  if (match.held.gorilla) return card(match.held);
  const sides = ["left", "right"].map((offer, n) => {
    const side = match.held.halves[n];
    return control(offer, match, { "aria-label": say("order", { half: side.label }) }, half(side));
  });
  return make("div", { class: "sides" }, sides);
}

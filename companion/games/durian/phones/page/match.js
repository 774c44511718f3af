// The match, from one seat or from none.

import { art, byId, classes, fill, make } from "./dom.js";
import { card, half, token } from "./pieces.js";
import { control, figure, presence } from "./widgets.js";
import { shelves } from "./shelves.js";
import { say } from "./words.js";

export const isSeated = (match) => Boolean(match) && match.seat !== null;
export const isOnTurn = (match) =>
  isSeated(match) && match.turn === match.seat && match.phase !== "deal";

export function showMatch(match) {
  const watching = !isSeated(match);
  byId("match").dataset.seats = match.seats.length;
  byId("back").hidden = !watching;
  byId("bell").hidden = watching;
  byId("bell").disabled = !match.offers.includes("bell");
  byId("headline").classList.toggle("your-turn", isOnTurn(match));
  fill(byId("headline"), headline(match));
  fill(byId("seats"), match.seats.map((entry, n) => seat(entry, n, match)));
  fill(byId("shelves"), shelves(match));
  fill(byId("extras"), extras(match));
  fill(byId("tray"), tray(match));
}

function headline({ check, prompt, notice }) {
  if (!check) return make("p", {}, prompt, notice && make("small", {}, notice));
  const angry = check.fruits.some((fruit) => fruit.short);
  return [art(angry ? "manager-angry" : "manager-calm"), make("p", { id: "verdict" }, check.verdict)];
}

function seat({ name, badge, phone, dealt, card: face, tokens, score }, n, match) {
  const [own, winner] = [n === match.seat, match.winners.includes(n)];
  const penalised = n === match.check?.penalised;
  return make(
    "li",
    { class: classes("seat", { own, winner, penalised }), "aria-current": n === match.turn && "true" },
    make("div", { class: "who" }, art(winner ? "crown" : `badge-${badge}`), make("bdi", {}, name)),
    phone && presence(phone),
    make(
      "div",
      { class: "inventory" },
      dealt ? card(face) : make("span", { class: "card empty" }),
      own && make("small", {}, say("you")),
    ),
    score !== null &&
      make(
        "div",
        { class: "points" },
        tokens.map(token),
        figure(classes("score", { some: score }), say("score", { points: score }), `${score}`),
      ),
  );
}

const extras = ({ gorillas, next_token, winners }) => [
  ...gorillas.map(card),
  !winners.length && make("p", {}, say("nextToken"), token(next_token)),
];

/** Beside the bell. The drawn card lands next to the pile, out of reach of a double tap. */
function tray(match) {
  if (match.checking) return make("div", { class: "checking" }, art("manager"));
  if (!match.check) return [pile(match), held(match)];
  if (match.offers.includes("next")) {
    return control("next", match, { class: "pill go" }, art("icon-play"), say("next"));
  }
  return make("p", { class: "ending", role: "status" }, winners(match), match.prompt);
}

const pile = (match) =>
  control(
    "draw",
    match,
    { class: "pile", "aria-label": `${say("draw")}. ${say("pile", { count: match.pile })}` },
    art("card-back"),
    make("b", {}, `${match.pile}`),
    make("span", {}, say("draw")),
  );

function held(match) {
  if (!match.held) return make("span", { class: "card empty" });
  if (match.held.gorilla) return card(match.held);
  const sides = ["left", "right"].map((offer, n) => {
    const side = match.held.halves[n];
    return control(offer, match, { "aria-label": say("order", { half: side.label }) }, half(side));
  });
  return make("div", { class: "sides" }, sides);
}

function winners({ winners, seats }) {
  const names = winners.map((n) => seats[n].name);
  const words = say(names.length > 1 ? "winners" : "winner", { names: names.join(", ") });
  return names.length > 0 && make("strong", { id: "winners" }, words);
}

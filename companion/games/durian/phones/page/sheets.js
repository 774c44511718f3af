// What can be opened over the page at any time: the rules, and the latest verdict.

import { art, byId, fill, make } from "./dom.js";
import { ownTurn } from "./match.js";
import { card, half, token } from "./pieces.js";
import { tally } from "./shelves.js";
import { named } from "./widgets.js";
import { say } from "./words.js";

let open = "";
let match = null;
let boxed = false;

const order = (fruit, amount) => half({ fruit, amount, label: "" });
const fruitCard = make.bind(null, "span", { class: "card" });
const GORILLAS = ["no-bananas", "no-triples", "do-nothing"];

const lesson = (words, ...pictures) =>
  make("section", { class: "lesson" }, make("div", { "aria-hidden": "true" }, pictures), make("p", {}, words));

const moodLesson = (mood) => mood && lesson(mood.rule, art(mood.picture));

const rules = () => [
  moodLesson(match?.mood),
  lesson(say("goal"), art("durian"), art("crown")),
  lesson(say("ruleStock"), fruitCard(order("grape", 1), order("banana", 2)), card(null)),
  lesson(say("ruleDummy"), art("badge-dummy"), fruitCard(order("banana", 1), order("grape", 2))),
  lesson(say("ruleOrder"), fruitCard(order("durian", 1), order("strawberry", 2)), art("hand")),
  lesson(say(boxed ? "ruleBellBoxed" : "ruleBell"), art("bell"), art("manager")),
  lesson(say("ruleToken"), art("manager-angry"), token(1)),
  lesson(say(boxed ? "ruleFlipBoxed" : "ruleFlip"), order("banana", 2), art("icon-shuffle")),
  ...GORILLAS.map((face) => lesson([make("b", {}, say(face)), say(`${face}-effect`)], art(face))),
  lesson(say(boxed ? "ruleLastBoxed" : "ruleLast"), art("icon-shuffle"), token(1)),
  lesson(say("ruleTime"), art("icon-clock")),
];

const verdict = ({ caller, mood, fruits, cancelled, idle_gorillas: idle, verdict: outcome, token: points, inventory }) => [
  lesson(caller, art("bell")),
  moodLesson(mood),
  make("ul", { class: "tallies" }, fruits.map(tally)),
  ...cancelled.map(({ gorilla, words }) => lesson(words, art(gorilla))),
  idle.length > 0 && lesson(say("idleGorillas"), ...idle.map((face) => art(face, say(face)))),
  lesson(outcome, points ? token(points) : art("manager-calm")),
  make("h3", {}, say("stock")),
  ...inventory.map(({ name, card: face }) => lesson(named(name), card(face))),
];

export function openSheet(name) {
  open = name;
  draw();
  byId("sheet").showModal();
  byId("sheet-body").scrollTop = 0;
}

/** An open sheet follows the match, and the language. */
export function refreshSheet(latest, game) {
  [match, boxed] = [latest, game?.boxed];
  if (byId("sheet").open) draw();
}

function draw() {
  byId("sheet-turn").hidden = !ownTurn(match);
  if (open === "verdict" && !match?.last_check) return byId("sheet").close();
  fill(byId("sheet-title"), say(open === "rules" ? "rules" : "lastVerdict"));
  fill(byId("sheet-body"), open === "rules" ? rules() : verdict(match.last_check));
}

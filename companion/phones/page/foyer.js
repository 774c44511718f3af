// Before the match: the code, the name, the lobby, and the wait for a yes.

import { art, byId, fill, make } from "./dom.js";
import { named, presence } from "./widgets.js";
import { say } from "./words.js";

const STEPS = ["connecting", "door", "signing", "lobby", "asking"];
const ANSWERS = { no: "turnedDown", late: "tooLate" };

export function showFoyer(step, state, refusal) {
  for (const id of STEPS) byId(id).hidden = id !== step;
  fill(byId("refusal"), refusal || (state?.answer in ANSWERS && say(ANSWERS[state.answer])));
  fill(byId("recap"), step === "lobby" && state.game.recap);
  fill(byId("choices"), state && choices(step, state));
  if (step === "asking") fill(byId("asking"), say("asking", { number: state.request.phone }));
  byId("company").hidden = step !== "lobby";
  if (step !== "lobby") return;
  byId("stand").hidden = !state.you;
  fill(byId("lobby"), say(waitingFor(state)));
  fill(byId("guests"), state.guests.map((entry) => guest(entry, state.you)));
}

function waitingFor({ guests, you, match }) {
  if (guests.some(({ name, no_room }) => no_room && name === you)) return "noRoom";
  if (!match || match.over) return "waiting";
  return match.seat === null ? "waitingForNext" : "left";
}

const guest = ({ name, connected, no_room }, you) =>
  make(
    "li",
    { class: name === you && !no_room && "own" },
    presence(connected ? "here" : "away"),
    named(name),
    make("small", {}, no_room ? say("noSeat") : name === you ? say("you") : !connected && say("away")),
  );

const choice = (action, label = say(action), kind = "pill") =>
  make("button", { class: kind, "data-action": action }, label);

function choices(step, { you, match, may_join, open_seats }) {
  if (step === "asking") return [choice("cancel")];
  const seats = you && !match ? [] : open_seats.map(openSeat);
  if (step === "signing") return [...seats, choice("watch")];
  if (!you) return [choice("back", say("sit"))];
  return [may_join && choice("askToJoin", undefined, "pill go"), ...seats, match && choice("watch")];
}

const openSeat = ({ badge, name }) =>
  make(
    "button",
    { class: "pill", "data-action": "claim", "data-name": name },
    art(`badge-${badge}`),
    named(say("claim", { name })),
  );

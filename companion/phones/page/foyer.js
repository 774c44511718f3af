// Before the match: the code, the name and the lobby.

import { art, byId, fill, make } from "./dom.js";
import { presence } from "./widgets.js";
import { say } from "./words.js";

const STEPS = ["connecting", "door", "signing", "lobby"];

export function showFoyer(step, state, refusal) {
  for (const id of STEPS) byId(id).hidden = id !== step;
  fill(byId("refusal"), refusal);
  fill(byId("choices"), state && choices(step, state));
  if (step !== "lobby") return;
  fill(byId("waiting"), say(state.match?.winners.length === 0 ? "waitingForNext" : "waiting"));
  fill(byId("guests"), state.guests.map((entry) => guest(entry, state.you)));
}

const guest = ({ name, connected }, you) =>
  make(
    "li",
    { class: name === you && "own" },
    presence(connected ? "here" : "away"),
    make("bdi", {}, name),
    make("small", {}, name === you ? say("you") : !connected && say("away")),
  );

const choice = (deed, label = say(deed)) =>
  make("button", { class: "pill", "data-deed": deed }, label);

function choices(step, { you, match }) {
  if (step === "signing") return [...(match?.seats.map(freeSeat) ?? []), choice("watch")];
  return you ? [match && choice("watch"), choice("stand")] : [choice("back", say("sit"))];
}

const freeSeat = ({ phone, badge, name }, seat) =>
  phone === "free" &&
  make(
    "button",
    { class: "pill go", "data-deed": "claim", "data-seat": seat },
    art(`badge-${badge}`),
    make("span", {}, say("claim", { name })),
  );

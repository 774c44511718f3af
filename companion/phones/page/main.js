// What this phone knows, and what it does about messages and taps.

import { setClock } from "./clock.js";
import { byId } from "./dom.js";
import { showFoyer } from "./foyer.js";
import { Link } from "./link.js";
import { isOnTurn, isSeated, showMatch } from "./match.js";
import { memory, remember } from "./memory.js";
import { Suspense } from "./suspense.js";
import { say } from "./words.js";

// The companion's latest word, or null until it has let us in.
let state = null;
let code = location.hash.slice(1);
// Whether the present socket has been let in, and whether the one before it was lost.
let live = false;
let lost = false;
let watching = false;
let refusal = "";

const suspense = new Suspense(show);
const link = new Link({
  greeting,
  onMessage(message) {
    if (message.type === "beat") return;
    lost = false;
    hearing[message.type]?.(message);
    show();
  },
  onLost() {
    [live, lost] = [false, true];
    show();
  },
});

function greeting() {
  if (memory.token) return { type: "resume", ...memory };
  return code ? { type: "join", code } : null;
}

/** The code stays in the address, so that someone with no seat can reload too. */
function knock(newCode) {
  code = newCode;
  history.replaceState(null, "", code ? `#${code}` : location.pathname);
  [state, live] = [null, false];
  link.dial();
}

function loseSeat() {
  remember({ token: "" });
  refusal = say("unseated");
}

const hearing = {
  state(next) {
    const before = live ? state.match : null;
    [state, live] = [next, true];
    if (next.you) remember({ name: next.you });
    else if (memory.token) loseSeat();
    if (isSeated(next.match)) [watching, refusal] = [false, ""];
    if (isOnTurn(next.match) && !isOnTurn(before)) buzz();
    suspense.follow(before, next.match);
    setClock(next.match?.clock);
  },
  seated({ token }) {
    remember({ token });
  },
  unseated() {
    loseSeat();
    knock(code);
  },
  refused({ reason }) {
    refusal = reason;
    // It was the code. Trying it again would use up this phone's guesses.
    if (!live) knock("");
  },
};

const deeds = {
  join: () => knock(byId("code").value.replace(/\s/g, "")),
  sit: () => link.send({ type: "sit", name: byId("name").value }),
  claim: ({ seat }) => link.send({ type: "sit", seat: Number(seat) }),
  stand: () => link.send({ type: "stand" }),
  watch: () => (watching = true),
  back: () => (watching = false),
};

function buzz() {
  // Browsers refuse, and complain, until the page has been touched.
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
}

function step() {
  if (!state) return greeting() ? "connecting" : "door";
  if (isSeated(state.match) || (state.match && watching)) return "match";
  return state.you || watching ? "lobby" : "signing";
}

function show() {
  const now = step();
  byId("reconnecting").hidden = !lost;
  byId("match").hidden = now !== "match";
  byId("foyer").hidden = now === "match";
  byId("desk").disabled = Boolean(state) && !live;
  if (now !== "match") showFoyer(now, state, refusal);
  else showMatch(suspense.veil(live ? state.match : { ...state.match, offers: [] }));
}

function act(deed, details) {
  refusal = "";
  deeds[deed](details);
  show();
}

addEventListener("click", ({ target }) => {
  const button = target.closest("button:enabled");
  const { offer, deed } = button?.dataset ?? {};
  if (offer) link.send({ type: "tap", offer, revision: state.revision });
  if (deed) act(deed, button.dataset);
});
addEventListener("submit", (event) => {
  event.preventDefault();
  act(event.target.id === "door" ? "join" : "sit");
});
// A newly scanned code may open in the tab that is already here.
addEventListener("hashchange", () => location.reload());

byId("name").value = memory.name;
link.dial();
show();

// What this phone knows, and what it does about messages and taps.

import { keepAwake } from "./awake.js";
import { setClock } from "./clock.js";
import { byId, fill } from "./dom.js";
import { showFoyer } from "./foyer.js";
import { Link } from "./link.js";
import { isSeated, ownTurn, showMatch } from "./match.js";
import { memory, onNewToken, remember } from "./memory.js";
import { openSheet, refreshSheet } from "./sheets.js";
import { Taps } from "./taps.js";
import { language, loadWords, say } from "./words.js";

// In milliseconds. A new step's buttons ignore the second half of a double tap.
const DOUBLE_TAP = 700;
// After this long with no link, the table may have moved on, so the old match is put away.
const GIVE_UP = 20000;

// The companion's latest word, or null until it has let us in.
let state = null;
let code = location.hash.slice(1);
// Just now, and so perhaps wrongly. Any other code that is refused is an old one.
let codeWasTyped = false;
// Whether the present socket has been let in, and whether the one before it was lost.
let live = false;
let lost = false;
let givingUp;
let watching = false;
let refusal = "";
let shownStep = "";
let steppedAt = 0;
let tappedAt = -Infinity;

await loadWords();
byId("loading").remove();

const taps = new Taps((tap) => link.send(tap), show);
const link = new Link({
  greeting,
  onMessage(message) {
    taps.setClock(message.at);
    if (message.type === "beat") return;
    lost = false;
    clearTimeout(givingUp);
    hearing[message.type]?.(message);
    show();
  },
  onLost() {
    if (!lost) givingUp = setTimeout(() => ((state = null), show()), GIVE_UP);
    [live, lost] = [false, true];
    show();
  },
});

function greeting() {
  const { token, seated } = memory;
  return seated || code ? { type: "hello", token, code, typed: codeWasTyped } : null;
}

/** The code stays in the address, so that someone with no seat can reload too. */
function knock(newCode) {
  [code, codeWasTyped] = [newCode, newCode !== code];
  history.replaceState(null, "", code ? `#${code}` : location.pathname);
  [state, live] = [null, false];
  link.dial();
}

const hearing = {
  state(next) {
    if (state?.you && !next.you && memory.seated && !next.answer) refusal = say("unseated");
    if ((next.you && !state?.you) || next.request || isSeated(next.match)) refusal = "";
    if (!live && memory.asked && !next.request && !next.answer) refusal = say("requestLost");
    if (!live) taps.askAgain();
    [state, live, codeWasTyped] = [next, true, false];
    remember({ seated: Boolean(next.you), asked: Boolean(next.request), name: next.you ?? memory.name });
    if (isSeated(next.match)) watching = false;
    if (next.language !== language()) loadWords().then(show);
    buzz(ownTurn(next.match));
    taps.follow(next);
    setClock(next.match?.clock);
  },
  tapped: (reply) => taps.hear(reply, state),
  refused({ reason }) {
    refusal = reason;
    if (live) return;
    // It was the code. Trying it again would use up this phone's guesses.
    remember({ seated: false });
    knock("");
  },
};

const actions = {
  join: () => knock(byId("code").value.replace(/\s/g, "")),
  sit: () => link.send({ type: "sit", name: byId("name").value }),
  claim: ({ name }) => link.send({ type: "sit", name }),
  askToJoin: () => link.send({ type: "sit", name: state.you }),
  cancel: () => link.send({ type: "cancel" }),
  stand() {
    remember({ seated: false });
    link.send({ type: "stand" });
  },
  watch: () => (watching = true),
  back: () => (watching = false),
};

/** Once a turn, however often the page reloads or the link comes back. */
function buzz(turn) {
  // Browsers refuse, and complain, until the page has been touched.
  const allowed = navigator.userActivation?.hasBeenActive;
  if (turn && turn !== memory.buzzed && allowed) navigator.vibrate?.(120);
  remember({ buzzed: turn });
}

function step() {
  if (!state) return greeting() ? "connecting" : "door";
  if (state.request) return "asking";
  if (isSeated(state.match) || (state.match && watching)) return "match";
  return state.you || watching ? "lobby" : "signing";
}

function show() {
  const now = step();
  if (now !== shownStep) [shownStep, steppedAt] = [now, performance.now()];
  byId("reconnecting").hidden = !lost;
  // That bar covers the headline.
  fill(byId("undelivered"), taps.news);
  byId("match").hidden = now !== "match";
  byId("foyer").hidden = now === "match";
  byId("desk").disabled = Boolean(state) && !live;
  const match = state?.match && (live ? state.match : { ...state.match, offers: [] });
  if (now === "match") showMatch(match, !lost && taps.news);
  else showFoyer(now, state, refusal);
  refreshSheet(match, state?.game);
  keepAwake(now === "match" && !match.over);
}

function act(action, details) {
  refusal = "";
  actions[action](details);
  show();
}

addEventListener("click", (event) => {
  const button = event.target.closest("button:enabled");
  const { offer, action, sheet } = button?.dataset ?? {};
  // A second tap would land on whatever the first one brought up. A key's click has no detail.
  if (button && !offer && event.detail) {
    if (performance.now() - tappedAt < DOUBLE_TAP) return event.preventDefault();
    tappedAt = performance.now();
  }
  if (offer) taps.make(offer, state.revision, live);
  if (action && performance.now() - steppedAt >= DOUBLE_TAP) act(action, button.dataset);
  if (sheet && performance.now() - steppedAt >= DOUBLE_TAP) openSheet(sheet);
});
addEventListener("submit", (event) => {
  if (event.target.method === "dialog") return;
  event.preventDefault();
  act(event.target.id === "door" ? "join" : "sit");
});
// A newly scanned code may open in the tab that is already here.
addEventListener("hashchange", () => location.reload());
onNewToken(() => knock(code));

byId("name").value = memory.name;
link.dial();
show();

// A pupil's page: a nickname, the open question, and the points that the answer earned.

import { keepAwake } from "/awake.js";
import { art, byId, fill, make } from "/dom.js";
import { Link } from "/link.js";
import { memory, onNewToken } from "/memory.js";
import { language, loadWords, say } from "/words.js";

// In milliseconds: how often an answer is sent, until the table has it.
const SEND_AGAIN = 1000;

// The companion's latest word, or null until it has let us in.
let state = null;
let code = location.hash.slice(1);
let codeWasTyped = false;
// Why we are at the door, or null if we are not.
let refusal = null;
let lost = false;
// What has been picked for the present question, and whether Send has been pressed.
let draft = {};

await loadWords();
byId("loading").remove();

const link = new Link({
  greeting: () => (refusal === null ? { type: "hello", token: memory.token, code, typed: codeWasTyped } : null),
  onMessage(message) {
    lost = false;
    hearing[message.type]?.(message);
    show();
  },
  onLost() {
    lost = true;
    show();
  },
});

const hearing = {
  state(next) {
    [state, codeWasTyped] = [next, false];
    if (next.question?.id !== draft.question) draft = { question: next.question?.id };
    if (next.language !== language()) loadWords().then(show);
  },
  refused: ({ reason }) => knock("", reason),
};

/** The code stays in the address, for a reload. With a reason, we wait at the door. */
function knock(newCode, reason = null) {
  [code, codeWasTyped, refusal, state] = [newCode, true, reason, null];
  history.replaceState(null, "", code ? `#${code}` : location.pathname);
  link.dial();
}

/** The table counts a pupil's first answer to a question, so it is safe to send it again. */
function send() {
  const { sent, ...answer } = draft;
  if (sent && state?.question?.open && !state.question.answer) link.send({ type: "vote", ...answer });
}

function show() {
  byId("reconnecting").hidden = !lost;
  byId("foyer").hidden = Boolean(state);
  byId("pupil").hidden = !state;
  byId("door").hidden = refusal === null;
  byId("connecting").hidden = refusal !== null;
  fill(byId("refusal"), refusal);
  keepAwake(Boolean(state));
  if (!state) return;
  const { nickname, badge, points, latest, question } = state;
  const isAsking = Boolean(question?.open && !question.answer && !draft.sent);
  const score = make("b", { id: "points", "aria-label": say("points") }, `${points}`);
  const gain = latest !== null && make("small", {}, `+${latest}`);
  fill(byId("me"), art(badge), make("h1", {}, nickname), gain, art("star"), score);
  byId("ballot").hidden = !isAsking;
  byId("news").hidden = isAsking;
  if (isAsking) showBallot(question);
  else fill(byId("news"), news(question));
}

function showBallot({ words, pictures, choices, estimate, percents }) {
  const pick = (field, value, label, ...parts) =>
    make("button", { type: "button", name: field, value, "aria-label": label, "aria-pressed": `${draft[field] === value}` }, ...parts);
  const option = ({ name, picture, number }, n) => pick("choice", n, name, art(picture), `${number || name}`);
  fill(byId("words"), make("span", {}, words), pictures.map((picture) => art(picture)));
  fill(byId("options"), choices.map(option));
  fill(byId("estimate"), estimate);
  fill(byId("percents"), percents.map((percent) => pick("percent", percent, false, `${percent}%`)));
  byId("send").disabled = draft.choice === undefined || draft.percent === undefined;
}

function news(question) {
  const line = (key) => make("p", {}, say(key));
  if (!question) return [art("monkey-happy"), line("watch")];
  const { open, answer, marked, choices, estimate } = question;
  if (!answer) return [art("monkey-puzzled"), line(open ? "onItsWay" : "missed")];
  const chosen = make("p", {}, choices[answer.choice].name);
  const guess = [make("small", {}, estimate), gauge("guess", answer.percent)];
  if (!marked) return [art("tick"), make("h2", {}, say("counted")), chosen, ...guess];
  return [make("h2", { id: "earned" }, art("star"), `+${marked.points}`), chosen, ...guess, gauge("odds", marked.percent)];
}

const gauge = (key, percent) =>
  make("label", { id: key }, `${say(key)}: ${percent}%`, make("progress", { max: 100, value: percent }));

byId("ballot").addEventListener("click", ({ target }) => {
  const { name, value } = target.closest("button[name]") ?? {};
  if (name) draft[name] = Number(value);
  show();
});
addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.target.id === "door") knock(byId("code").value.replace(/\s/g, ""));
  else draft.sent = true;
  send();
  show();
});
// A newly scanned code may open in the tab that is already here.
addEventListener("hashchange", () => location.reload());
onNewToken(() => link.dial());
setInterval(send, SEND_AGAIN);

link.dial();
show();

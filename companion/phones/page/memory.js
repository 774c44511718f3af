// What outlives a reload, and what this browser's tabs share. A browser may forbid storage, and
// then it lasts as long as the page.

const KEY = "seat";

/** The token is this browser's secret name. `seated` is whether the table may still know it,
    and `asked` whether it waits for a yes. */
export const memory = { token: "", name: "", seated: true, asked: false, buzzed: "" };

function recall() {
  try {
    Object.assign(memory, JSON.parse(localStorage.getItem(KEY)));
  } catch {}
}

export function remember(news) {
  recall();
  Object.assign(memory, news);
  try {
    localStorage.setItem(KEY, JSON.stringify(memory));
  } catch {}
}

/** Two tabs that open at once each make a token. The one that is stored last serves both. */
export function onNewToken(listener) {
  addEventListener("storage", () => {
    const before = memory.token;
    recall();
    if (memory.token !== before) listener();
  });
}

recall();
if (!memory.token) {
  const bytes = [...crypto.getRandomValues(new Uint8Array(32))];
  remember({ token: bytes.map((byte) => byte.toString(16).padStart(2, "0")).join(""), seated: false });
}

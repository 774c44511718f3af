// What outlives a reload. A browser may forbid storage, and then it lasts as long as the page.

export const memory = { token: "", name: "" };

try {
  Object.assign(memory, JSON.parse(localStorage.getItem("seat")));
} catch {}

export function remember(news) {
  Object.assign(memory, news);
  try {
    localStorage.setItem("seat", JSON.stringify(memory));
  } catch {}
}

// The page's words come from the companion, in its language.

const RETRY = 1000;
let words = {};

export const say = (key, blanks) => words[key].replace(/{(\w+)}/g, (_, blank) => blanks[blank]);
export const language = () => words.language;

/** Keeps trying, as the page can say nothing without them. */
export async function loadWords() {
  for (;;) {
    try {
      words = await (await fetch("words.json", { signal: AbortSignal.timeout?.(5000) })).json();
      break;
    } catch {
      await new Promise((resume) => setTimeout(resume, RETRY));
    }
  }
  document.documentElement.lang = words.language;
  for (const element of document.querySelectorAll("[data-word]")) {
    element.textContent = say(element.dataset.word);
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    element.setAttribute("aria-label", say(element.dataset.label));
  }
}

// The page's words come from the companion, in its language.

const words = await (await fetch("/words.json")).json();

export const say = (key, blanks) => words[key].replace(/{(\w+)}/g, (_, blank) => blanks[blank]);

for (const element of document.querySelectorAll("[data-word]")) {
  element.textContent = say(element.dataset.word);
}
for (const element of document.querySelectorAll("[data-label]")) {
  element.setAttribute("aria-label", say(element.dataset.label));
}

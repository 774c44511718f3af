// Names whatever is cut off, faint, or too small to read or touch. `scrolls` is for a long page.
(scrolls) => {
  const faults = [], root = document.querySelector("dialog[open]") ?? document.body;
  const shown = [...root.querySelectorAll("*")].filter((e) => e.checkVisibility({ visibilityProperty: true }));
  const name = (e) => `${e.tagName}#${e.id}.${e.className} "${e.textContent.slice(0, 30)}"`;
  const rgba = (colour) => [...colour.match(/[\d.]+/g).map(Number), 1].slice(0, 4);
  const over = (top, below) => below.map((value, n) => top[n] * top[3] + value * (1 - top[3]));
  const ground = (e) => e ? over(rgba(getComputedStyle(e).backgroundColor), ground(e.parentElement)) : [255, 255, 255];
  const light = (colour) => colour.map((v) => v / 255)
    .map((v) => v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4)
    .reduce((sum, v, n) => sum + v * [0.2126, 0.7152, 0.0722][n], 0.05);
  const outside = (box, of) => box.left < of.left - 1 || box.right > of.right + 1 || box.top < of.top - 2 || box.bottom > of.bottom + 2;
  const screen = { left: 0, right: innerWidth, top: scrolls ? -1e4 : 0, bottom: scrolls ? 1e4 : innerHeight };
  for (const e of shown) {
    const box = e.getBoundingClientRect(), style = getComputedStyle(e);
    if (e.matches("button:enabled, input")) {
      if (Math.min(box.width, box.height) < 43.5) faults.push(`too small to touch: ${name(e)}`);
      const middle = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
      if (outside(box, screen) || !(scrolls || e.contains(middle))) faults.push(`out of reach: ${name(e)}`);
    }
    for (const text of [...e.childNodes].filter((node) => node.nodeType === 3 && node.data.trim())) {
      const range = new Range(), holder = e.closest("li, button, #headline, footer, #desk, dialog, main");
      range.selectNodeContents(text);
      const inked = range.getBoundingClientRect();
      if (outside(inked, screen) || (holder && !scrolls && outside(inked, holder.getBoundingClientRect()))) faults.push(`cut off: ${name(e)}`);
      if (parseFloat(style.fontSize) < 11) faults.push(`too small to read: ${name(e)}`);
      const [a, b] = [light(over(rgba(style.color), ground(e))), light(ground(e))];
      if (Math.max(a / b, b / a) < 4.5 && !e.closest(".pill:disabled")) faults.push(`faint: ${name(e)}`);
    }
  }
  return faults;
}

// Building the page. Strings only ever become text, so a name cannot become markup.

export const byId = (id) => document.getElementById(id);

const present = (children) => children.flat().filter(Boolean);

/** The classes that apply, as in `classes("seat", { own: true })`. */
export const classes = (always, maybe) =>
  [always, ...Object.keys(maybe).filter((name) => maybe[name])].join(" ");

export function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

export const art = (name, alt = "") => make("img", { src: `/art/${name}.svg`, alt });

export const all = (selector) => [...document.querySelectorAll(selector)];

/** Keeps the children that have not changed, and with them any focus, scrolling or finger. */
export function fill(parent, ...children) {
  const wanted = present(children).map((child) => (child instanceof Node ? child : new Text(child)));
  wanted.forEach((child, n) => {
    const old = parent.childNodes[n];
    if (!old) parent.append(child);
    else if (!old.isEqualNode(child)) old.replaceWith(child);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

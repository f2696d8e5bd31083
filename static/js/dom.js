export const $ = (selector, root = document) => root.querySelector(selector);

/** Build an element. Strings become text nodes, so users' text is never read as markup. */
export function el(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter(Boolean));
  return node;
}

export const classes = (...names) => names.filter(Boolean).join(" ");

export const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

export function fill(node, ...children) {
  node.replaceChildren(...children.flat().filter(Boolean));
}

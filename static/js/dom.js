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

/** Handle a form in the page. Submitting it again does nothing until `handler` has finished. */
export function onSubmit(form, handler) {
  let isRunning = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isRunning) return;
    isRunning = true;
    try {
      await handler();
    } finally {
      isRunning = false;
    }
  });
}

/** By the second click of a double click, something else may be under the pointer. */
export function ignoreSecondClicks(isGuarded) {
  function swallow(event) {
    if (event.detail < 2 || !isGuarded(event.target)) return;
    event.preventDefault();
    event.stopPropagation();
  }
  document.addEventListener("click", swallow, { capture: true });
}

// The signal that the room's state has changed. main.js says what is then drawn.

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
export function onRedraw(listener) {
  listeners.push(listener);
}

export function redraw() {
  for (const listener of listeners) listener();
}

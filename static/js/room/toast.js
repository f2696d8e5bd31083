// A message that shows for as long as it takes to read.

import { fill, find } from "../dom.js";

const MIN_MS = 3500;
const MS_PER_CHARACTER = 60;
let timer = 0;

/** @param {string} message */
export function toast(message) {
  const node = find("#toast");
  node.textContent = message;
  clearTimeout(timer);
  const readingTime = Math.max(MIN_MS, MS_PER_CHARACTER * message.length);
  timer = setTimeout(() => fill(node), readingTime);
}

// Clicking and dragging in the text.

import { $ } from "../dom.js";
import * as moves from "./actions/moves.js";
import * as cursor from "./state/cursor.js";

const list = $("#sentences");
const offsetOf = (node) => Number(node.closest(".word").dataset.start);
let pressed = null;

list.addEventListener("mousedown", (event) => {
  if (event.button !== 0 || event.target.closest("button, .translation, .aside")) return;
  event.preventDefault();
  list.focus({ preventScroll: true });
  list.classList.add("pointing");
  const [word, name, sentence] = [".word", ".name", ".sentence"].map((selector) => event.target.closest(selector));
  pressed = word && offsetOf(word);
  if (word && event.shiftKey) moves.selectTo(pressed);
  else if (word && event.detail === 2) moves.selectWord();
  else if (word) moves.moveTo(pressed);
  else if (name) moves.moveTo(offsetOf($(".word", name)), name.dataset.slot);
  else if (sentence) moves.stepSentence(sentence.dataset.index - cursor.sentence());
});
list.addEventListener("mousemove", (event) => {
  if (pressed !== null && event.target.closest(".word") && offsetOf(event.target) !== cursor.cell().start)
    moves.selectTo(offsetOf(event.target));
});
addEventListener("mouseup", () => {
  pressed = null;
  list.classList.remove("pointing");
});

// The dialog for a note to the lead about one sentence.

import { find, findAs } from "../../dom.js";
import { makesDifference } from "../../edits/changes.js";
import { questionSlot } from "../../edits/slots.js";
import { commit } from "../actions/commit.js";
import { layer } from "../state/layer.js";

const dialog = findAs(HTMLDialogElement, "#ask");
const field = findAs(HTMLInputElement, "#ask-text");
let sentence = 0;

/** @param {number} index A sentence's. */
export function openQuestion(index) {
  sentence = index;
  find("#ask-title").textContent = `A note for the lead on sentence ${index + 1}`;
  field.value = layer.question(index);
  dialog.showModal();
}

find("form", dialog).addEventListener("submit", () => {
  const question = field.value.trim() || null;
  const change = layer.changeTo(questionSlot(sentence), question);
  if (makesDifference(change)) commit(`Note on sentence ${sentence + 1}`, [change]);
});

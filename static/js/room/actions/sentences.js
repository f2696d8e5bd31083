// The gestures that review a sentence, which is given by its index.

import { sentenceSlot } from "../../edits/slots.js";
import * as cursor from "../state/cursor.js";
import * as disputes from "../state/disputes.js";
import { layer } from "../state/layer.js";
import * as names from "../state/names.js";
import * as progress from "../state/progress.js";
import { toast } from "../toast.js";
import { commit } from "./commit.js";
import * as moves from "./moves.js";

/**
 * A skipped sentence hides its suggestions, so it is reopened to be looked at first.
 * @param {number} index
 */
export function markDone(index) {
  if (layer.status(index) === "skipped") {
    reopen(index);
    return;
  }
  const tiedDispute = disputes.open(index).find((dispute) => dispute.waits);
  if (tiedDispute) {
    moves.moveToDispute(tiedDispute);
    toast("Settle this first: Shift and a row’s number takes that answer, and X says that it is no name.");
    return;
  }
  review(index, "done", changesForDone(index));
}

/** @param {number} index */
export function toggleDone(index) {
  if (layer.status(index) === "done") reopen(index);
  else markDone(index);
}

/** @param {number} index */
export function toggleSkipped(index) {
  if (layer.status(index) === "skipped") reopen(index);
  else review(index, "skipped", [statusChange(index, "skipped")]);
}

export function skipTheRest() {
  const untouched = progress.unreviewed().filter((index) => !layer.status(index));
  const changes = untouched.map((index) => statusChange(index, "skipped"));
  commit("Skip the rest", changes);
}

/**
 * They accept exactly the suggestions that are on the screen, and mark the sentence done.
 * @param {number} index
 */
export function changesForDone(index) {
  const suggestedNames = names.shown[index].names.filter((name) => name.suggestion);
  const acceptances = suggestedNames.map((name) => layer.changeTo(name.slot, name.value));
  return [...acceptances, statusChange(index, "done")];
}

/**
 * @param {number} index
 * @param {SentenceStatus | null} status
 */
function statusChange(index, status) {
  return layer.changeTo(sentenceSlot(index), status);
}

/** @param {number} index */
function reopen(index) {
  commit(`Reopen sentence ${index + 1}`, [statusChange(index, null)]);
}

/**
 * Give a sentence its status, and go on to the next that is unreviewed.
 * @param {number} index
 * @param {SentenceStatus} status
 * @param {Change[]} changes
 */
function review(index, status, changes) {
  const isAlreadySo = layer.status(index) === status && !disputes.inSentence(index).changed;
  disputes.markLookedAt(index);
  const next = progress.nextUnreviewed(index);
  if (next !== undefined && next !== index) cursor.enter(next);
  else toast("Every sentence is reviewed. Shift+Enter finishes the document.");
  commit(`Sentence ${index + 1} ${status}`, isAlreadySo ? [] : changes);
}

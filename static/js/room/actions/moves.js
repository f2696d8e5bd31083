// The gestures that only move the cursor.

import { redraw } from "../redraw.js";
import * as cursor from "../state/cursor.js";
import * as disputes from "../state/disputes.js";
import * as names from "../state/names.js";
import * as text from "../state/text.js";
import { toast } from "../toast.js";

/**
 * @param {number} offset
 * @param {Slot | null} slot The name to pick, if there are several.
 */
export function moveTo(offset, slot = null) {
  cursor.put(offset, slot);
  redraw();
}

/** @param {number} offset */
export function selectTo(offset) {
  cursor.extendTo(offset);
  redraw();
}

export function selectWord() {
  selectTo(cursor.position());
}

export function dropSelection() {
  moveTo(cursor.position());
}

/**
 * @param {"left" | "right"} direction As on the screen, so "right" runs backward through a right-to-left sentence.
 * @param {{isSelecting: boolean}} options
 */
export function stepWord(direction, { isSelecting }) {
  const isForward = sideOf(direction) === "end";
  const offset = isForward ? text.offsetAfter(cursor.cell()) : text.offsetBefore(cursor.cell());
  if (offset === undefined) return;
  if (isSelecting) selectTo(offset);
  else moveTo(offset);
}

/**
 * Which side of a span in the current sentence is on the left or on the right of the screen.
 * @param {"left" | "right"} direction
 */
export function sideOf(direction) {
  const startsOn = text.sentences[cursor.sentence()].rtl ? "right" : "left";
  return direction === startsOn ? "start" : "end";
}

/** @param {number} index */
export function moveToSentence(index) {
  if (!text.sentences[index]) return;
  cursor.enter(index);
  redraw();
}

/** @param {1 | -1} step */
export function stepSentence(step) {
  moveToSentence(cursor.sentence() + step);
}

/** @param {1 | -1} step */
export function stepName(step) {
  const name = nameBeside(step);
  if (name) moveTo(name.start, name.slot);
}

/** @param {1 | -1} step */
function nameBeside(step) {
  const currentName = cursor.target().name;
  if (currentName) return names.all[names.all.indexOf(currentName) + step];
  if (step > 0) return names.all.find((name) => name.start > cursor.position());
  return names.all.findLast((name) => name.start < cursor.position());
}

export function moveToNextHint() {
  const hints = names.shown.flatMap((sentence) => sentence.hints);
  const next = hints.find((hint) => hint.start > cursor.position()) ?? hints.at(0);
  if (next) moveTo(next.start);
  else toast("No likely missed names are left.");
}

/** @param {Dispute} dispute */
export function moveToDispute(dispute) {
  cursor.putOnDispute(dispute);
  redraw();
}

export function moveToNextDispute() {
  const openDisputes = text.sentences.flatMap((sentence) => disputes.open(sentence.index));
  const next = disputeAfterCursor(openDisputes) ?? openDisputes.at(0);
  if (next) moveToDispute(next);
  else toast("No open dispute is left.");
}

/** @param {Dispute[]} openDisputes */
function disputeAfterCursor(openDisputes) {
  const current = cursor.dispute();
  if (current && openDisputes.includes(current)) return openDisputes[openDisputes.indexOf(current) + 1];
  const { start } = cursor.cell();
  return openDisputes.find((dispute) => dispute.start > start);
}

// Where the person is: on a word, on a name, or on a selection of words. Nothing here redraws the room.

import { isSameSpan, overlap } from "../../edits/spans.js";
import * as disputes from "./disputes.js";
import * as names from "./names.js";
import * as text from "./text.js";

let offset = 0;
/** @type {number | null} The other end of a selection. */
let anchor = null;
/** @type {Slot | null} The name that was picked among several on this word. */
let pickedSlot = null;

export const position = () => offset;
export const sentence = () => text.tokenAt(offset).sentence;
export const cell = () => names.cellAt(offset);
export const dispute = () => disputes.at(cell());

/**
 * What a command acts on: the selection, or else the name, the hint or the word under the cursor.
 * @returns {Target}
 */
export function target() {
  if (anchor !== null) return selectionBetween(names.cellAt(anchor), cell());

  const here = cell();
  const shown = names.shown[sentence()];
  const namesHere = shown.names.filter((name) => overlap(name, here));
  const innermostName = namesHere.at(-1);
  const targetName = namesHere.find((name) => name.slot === pickedSlot) ?? innermostName;
  if (targetName) return { start: targetName.start, end: targetName.end, name: targetName };

  const hintHere = shown.hints.find((hint) => overlap(hint, here));
  const { start, end } = hintHere ?? here;
  return { start, end, hint: hintHere };
}

/**
 * @param {Cell} first
 * @param {Cell} second
 * @returns {Target}
 */
function selectionBetween(first, second) {
  const span = { start: Math.min(first.start, second.start), end: Math.max(first.end, second.end) };
  const selectedName = names.shown[sentence()].names.find((name) => isSameSpan(name, span));
  return { ...span, name: selectedName, isSelection: true };
}

/**
 * @param {number} newOffset
 * @param {Slot | null} slot The name to pick, if there are several.
 */
export function put(newOffset, slot = null) {
  offset = newOffset;
  anchor = null;
  pickedSlot = slot;
}

/** @param {Dispute} chosen */
export function putOnDispute(chosen) {
  put(chosen.start, disputes.slotsOf(chosen)[0]);
}

/** @param {number} newOffset */
export function extendTo(newOffset) {
  anchor ??= offset;
  offset = newOffset;
}

/**
 * Put the cursor on the first thing to check in a sentence.
 * @param {number} index
 */
export function enter(index) {
  const { start } = text.sentences[index];
  const stops = thingsToCheck(index).filter((stop) => stop.start >= start);
  stops.sort((first, second) => first.start - second.start);
  if (stops.length > 0) put(stops[0].start, stops[0].slot);
  else put(start);
}

/**
 * @param {number} index
 * @returns {{start: number, slot?: Slot}[]}
 */
function thingsToCheck(index) {
  const openDisputes = disputes.open(index);
  if (openDisputes.length > 0) {
    return openDisputes.map((disputed) => ({ start: disputed.start, slot: disputes.slotsOf(disputed)[0] }));
  }
  return [...names.shown[index].names, ...names.shown[index].hints];
}

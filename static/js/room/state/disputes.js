// The annotators' rows and their disputes. There are none unless the person is adjudicating.

import { isMention } from "../../edits/mentions.js";
import { spanSlot } from "../../edits/slots.js";
import { overlap } from "../../edits/spans.js";
import { layer } from "./layer.js";
import * as names from "./names.js";

/** The origins of a mention that the adjudicator has made or changed in the room. */
const HAND_MADE_ORIGINS = ["manual", "corrected"];

/** @type {string[]} The annotators, in the order of their rows. */
export let people = [];
/** @type {ComparedSentence[]} */
let sentences = [];

/** @param {Suggestions} comparison */
export function load(comparison) {
  people = comparison.people ?? [];
  sentences = comparison.sentences ?? [];
}

/**
 * @param {number} index
 * @returns {ComparedSentence}
 */
export function inSentence(index) {
  return sentences[index] ?? { rows: [], disputes: [], changed: false };
}

/**
 * The adjudicator has looked again at a sentence that an annotator had changed.
 * @param {number} index
 */
export function markLookedAt(index) {
  inSentence(index).changed = false;
}

/**
 * The slots of all the names that any annotator has in a dispute.
 * @param {Dispute} dispute
 */
export function slotsOf(dispute) {
  const answeredNames = dispute.answers.flatMap((answer) => answer ?? []);
  return [...new Set(answeredNames.map(spanSlot))];
}

/**
 * A sentence's disputes in which the adjudicator has had no say yet.
 * @param {number} index
 */
export function open(index) {
  if (layer.status(index)) return [];
  return inSentence(index).disputes.filter((dispute) => !isSettled(dispute, index));
}

/**
 * @param {Dispute} dispute
 * @param {number} index Its sentence's.
 */
function isSettled(dispute, index) {
  if (slotsOf(dispute).some((slot) => settles(layer.slots.get(slot), dispute))) return true;
  const mentions = names.shown[index].names.filter((name) => !name.suggestion);
  return mentions.some((name) => HAND_MADE_ORIGINS.includes(name.value.origin) && overlap(name, dispute));
}

/**
 * A fix that was made on the Consistency page may have changed a name's type, and left its link to be decided.
 * @param {SlotValue | undefined} value What one of the dispute's slots holds.
 * @param {Dispute} dispute
 */
function settles(value, dispute) {
  if (value === undefined) return false;
  const isFixWithoutLink = isMention(value) && value.origin === "adjudicated" && !value.link;
  return !isFixWithoutLink || dispute.is_decided;
}

/**
 * The dispute that a cell is in: an open one first, and of nested ones the one that starts there.
 * @param {Cell} cell
 * @returns {Dispute | undefined}
 */
export function at(cell) {
  const index = cell.token.sentence;
  const openHere = open(index).filter((dispute) => overlap(dispute, cell));
  if (openHere.length > 0) return openHere.find((dispute) => dispute.start === cell.start) ?? openHere[0];
  return inSentence(index).disputes.find((dispute) => overlap(dispute, cell));
}

// The annotators' rows and their disputes, for an adjudicator; and so which sentences are left to review.

import { spanSlot } from "../../edits/slots.js";
import { overlap } from "../../edits/spans.js";
import { layer } from "./layer.js";
import * as names from "./names.js";
import { isAdjudicating } from "./page.js";
import * as text from "./text.js";

const NONE = { rows: [], disputes: [], changed: false };
export let people = [];
let sentences = [];

export const load = (view) => ({ people, sentences } = view);
export const inSentence = (index) => sentences[index] ?? NONE;
export const slotsOf = (dispute) => [...new Set(dispute.answers.flatMap((answer) => answer ?? []).map(spanSlot))];

/** A fix that was made on the Consistency page may have changed a name's type, and left its link to be decided. */
const leavesLinkTied = (value, dispute) => value.origin === "adjudicated" && !value.link && !dispute.is_decided;

/** Those in which the adjudicator has had no say yet. */
export function open(index) {
  if (layer.status(index)) return [];
  const own = names.shown[index].names.filter((name) => ["manual", "corrected"].includes(name.value.origin));
  const isSettled = (dispute) =>
    slotsOf(dispute).some((slot) => layer.slots.has(slot) && !leavesLinkTied(layer.slots.get(slot), dispute)) ||
    own.some((name) => !name.suggestion && overlap(name, dispute));
  return inSentence(index).disputes.filter((dispute) => !isSettled(dispute));
}

/** The one that the cursor is in: an open one first, and of nested ones the name's own. */
export function at(index, target) {
  const here = [...open(index), ...inSentence(index).disputes].filter((dispute) => overlap(dispute, target));
  return here.find((dispute) => dispute.start === target.start && open(index).includes(dispute)) ?? here[0];
}

/** An adjudicator need not look at what is agreed, unless they have begun to change it. */
export function needsReview(index) {
  const { names: own, rejected } = names.shown[index];
  const isBegun = rejected.length || own.some((name) => !name.suggestion);
  return !isAdjudicating || Boolean(inSentence(index).disputes.length || isBegun || layer.status(index));
}

export const left = () =>
  text.sentences.filter(({ index }) => needsReview(index) && (!layer.status(index) || inSentence(index).changed));

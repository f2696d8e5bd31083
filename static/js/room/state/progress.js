// Which sentences are left to review. Sentences are given by their indexes.

import * as disputes from "./disputes.js";
import { layer } from "./layer.js";
import * as names from "./names.js";
import { isAdjudicating } from "./page.js";
import * as text from "./text.js";

/**
 * An adjudicator need not look at what is agreed, unless they have begun to change it.
 * @param {number} index
 */
export function needsReview(index) {
  if (!isAdjudicating) return true;
  const isDisputed = disputes.inSentence(index).disputes.length > 0;
  const shown = names.shown[index];
  const hasVerdicts = shown.rejected.length > 0 || shown.names.some((name) => !name.suggestion);
  return isDisputed || hasVerdicts || layer.status(index) !== null;
}

/** All the sentences that need a review, with those that have had it. */
export function toReview() {
  return [...text.sentences.keys()].filter(needsReview);
}

export function unreviewed() {
  return toReview().filter((index) => !layer.status(index) || disputes.inSentence(index).changed);
}

/**
 * The first unreviewed sentence after this one, or else the first of all.
 * @param {number} after
 */
export function nextUnreviewed(after = -1) {
  const indexes = unreviewed();
  return indexes.find((index) => index > after) ?? indexes.at(0);
}

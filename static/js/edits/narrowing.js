// An undo or a redo reverses whatever it still can. The server applies an edit whole or not at all, so one that it
// turns down is narrowed to the places that nobody has touched since, and sent again.

import { documentOf, makesDifference } from "./changes.js";
import { isMention, isNil, isSameValue, NIL, NIL_IN_NEW_CLUSTER } from "./mentions.js";
import { isSpanSlot, spanOf, spanSlot } from "./slots.js";
import { overlap } from "./spans.js";

/** The server takes no edit without a change, and every document has this slot. */
const PLACEHOLDER_SLOT = spanSlot({ start: 0, end: 1 });

/**
 * What to send in place of a reversal that the server did not save, or null if narrowing it cannot help.
 * @param {Edit} reversal
 * @param {Problem} problem
 * @param {EditServer} server
 * @returns {Promise<Edit | null>}
 */
export async function narrowed(reversal, problem, server) {
  if (problem.status === "refused") {
    return keepingOnly(reversal, await changesInRemainingDocuments(reversal, server));
  }
  if (reversal.changes.some(makesDifference)) {
    return keepingOnly(reversal, untouchedChanges(reversal, problem));
  }
  // It is emptied already, and its placeholder turned out to hold something.
  const heldValue = problem.changes[0].before;
  if (isSameValue(heldValue, reversal.changes[0].before)) return null;
  return emptied(reversal, heldValue);
}

/**
 * The same reversal with nothing left to do. It still goes into the history, which is how every tab learns that
 * its gesture is dealt with, and that the one before it is next.
 * @param {Edit} reversal
 * @param {SlotValue} heldValue What the placeholder's slot holds.
 * @returns {Edit}
 */
export function emptied(reversal, heldValue = null) {
  return { ...reversal, changes: [{ slot: PLACEHOLDER_SLOT, before: heldValue, after: heldValue }] };
}

/**
 * @param {Edit} reversal
 * @param {Change[]} changes
 */
function keepingOnly(reversal, changes) {
  if (changes.length === reversal.changes.length) return null;
  if (changes.length === 0) return emptied(reversal);
  return { ...reversal, changes };
}

/**
 * A resized name is two changes on the same words. They stay together, or the name would be doubled.
 * @param {Edit} edit
 * @param {ConflictResult} conflict
 */
function untouchedChanges(edit, conflict) {
  const touchedChanges = edit.changes.filter((change, position) => {
    const heldValue = conflict.changes[position].before;
    return !holds(heldValue, change.before) && !holds(heldValue, change.after);
  });
  return edit.changes.filter((change) => !touchedChanges.some((touched) => areOnSameWords(change, touched, edit)));
}

/**
 * An edit made offline cannot know which cluster its NIL joined, so any cluster counts as that NIL.
 * @param {SlotValue} heldValue
 * @param {SlotValue} expected
 */
function holds(heldValue, expected) {
  if (isMention(heldValue) && isMention(expected)) {
    const awaitsCluster = expected.link === NIL || expected.link === NIL_IN_NEW_CLUSTER;
    if (awaitsCluster && isNil(heldValue.link)) return isSameValue(heldValue, { ...expected, link: heldValue.link });
  }
  return isSameValue(heldValue, expected);
}

/**
 * @param {Change} first
 * @param {Change} second
 * @param {Edit} edit
 */
function areOnSameWords(first, second, edit) {
  if (documentOf(first, edit.document) !== documentOf(second, edit.document)) return false;
  if (!isSpanSlot(first.slot) || !isSpanSlot(second.slot)) return first.slot === second.slot;
  return overlap(spanOf(first.slot), spanOf(second.slot));
}

/**
 * @param {Edit} edit
 * @param {EditServer} server
 */
async function changesInRemainingDocuments(edit, server) {
  const otherDocuments = new Set(edit.changes.map((change) => documentOf(change, edit.document)));
  otherDocuments.delete(edit.document);
  const goneDocuments = new Set();
  for (const documentId of otherDocuments) {
    if (await server.isDocumentGone(documentId)) goneDocuments.add(documentId);
  }
  return edit.changes.filter((change) => !goneDocuments.has(change.document));
}

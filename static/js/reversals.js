// An undo or a redo reverses whatever it still can. The server applies an edit whole or not at all, so one that it
// turns down is narrowed to the places that nobody has touched since, and sent again.

import { get } from "./api.js";
import { isSameValue, isSpanSlot, makesDifference, overlap, spanOf } from "./changes.js";

const NEW_NIL_LINKS = ["NIL", "NIL+"];

/**
 * The same reversal with nothing left to do. It still goes into the history, which is how every tab learns that
 * its gesture is dealt with, and that the one before it is next.
 */
export function emptied(edit, heldValue = null) {
  return { ...edit, changes: [{ slot: "span:0-1", before: heldValue, after: heldValue }] };
}

/** An edit made offline cannot know which cluster its NIL joined. */
function holds(heldValue, expected) {
  const hasJoinedCluster = NEW_NIL_LINKS.includes(expected?.link) && heldValue?.link?.startsWith("NIL");
  return isSameValue(heldValue, hasJoinedCluster ? { ...expected, link: heldValue.link } : expected);
}

const documentOf = (change, edit) => change.document ?? edit.document;

function areOnSameWords(first, second, edit) {
  if (documentOf(first, edit) !== documentOf(second, edit)) return false;
  if (!isSpanSlot(first.slot) || !isSpanSlot(second.slot)) return first.slot === second.slot;
  return overlap(spanOf(first.slot), spanOf(second.slot));
}

/** A resized name is two changes on the same words. They stay together, or the name would be doubled. */
function untouchedChanges(edit, conflict) {
  const touched = edit.changes.filter((change, position) => {
    const heldValue = conflict.changes[position].before;
    return !holds(heldValue, change.before) && !holds(heldValue, change.after);
  });
  return edit.changes.filter((change) => !touched.some((other) => areOnSameWords(change, other, edit)));
}

async function isGone(documentId) {
  try {
    await get(`documents/${documentId}/`);
    return false;
  } catch (error) {
    if (error.status === 404) return true;
    throw error;
  }
}

async function changesInRemainingDocuments(edit) {
  const otherDocuments = new Set(edit.changes.map((change) => documentOf(change, edit)));
  otherDocuments.delete(edit.document);
  const gone = new Set();
  for (const documentId of otherDocuments) {
    if (await isGone(documentId)) gone.add(documentId);
  }
  return edit.changes.filter((change) => !gone.has(change.document));
}

/** What to send in place of a reversal that the server did not save, or null if narrowing it cannot help. */
export async function narrowed(edit, answer) {
  const isConflict = answer.status === "conflict";
  if (isConflict && !edit.changes.some(makesDifference)) {
    const heldValue = answer.changes[0].before;
    return isSameValue(heldValue, edit.changes[0].before) ? null : emptied(edit, heldValue);
  }
  const changes = isConflict ? untouchedChanges(edit, answer) : await changesInRemainingDocuments(edit);
  if (changes.length === edit.changes.length) return null;
  return changes.length ? { ...edit, changes } : emptied(edit);
}

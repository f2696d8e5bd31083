// What undo and redo would do. It is worked out from a layer's history, so it survives a reload and is the same in
// every tab. An undo is one more edit, with the changes of its gesture reversed.

import { makesDifference } from "./changes.js";

/**
 * The gesture that undo would reverse, and the undo that redo would.
 * @param {PastEdit[]} history Oldest first.
 * @returns {Record<Reversal, PastEdit | undefined>}
 */
export function reversibleEdits(history) {
  /** @type {Record<Reversal, PastEdit[]>} */
  const stacks = { undo: [], redo: [] };
  for (const edit of history) {
    if (edit.action === "do") stacks.redo = [];
    else removeReversed(stacks[edit.action], edit);

    const reversedBy = edit.action === "undo" ? "redo" : "undo";
    if (edit.changes.some(makesDifference)) stacks[reversedBy].push(edit);
  }
  return { undo: stacks.undo.at(-1), redo: stacks.redo.at(-1) };
}

/**
 * A reversal carries the label of its gesture, which need not be the latest if another tab was ahead.
 * @param {PastEdit[]} stack
 * @param {PastEdit} reversal
 */
function removeReversed(stack, reversal) {
  const position = stack.findLastIndex((edit) => edit.label === reversal.label);
  if (position >= 0) stack.splice(position, 1);
  else stack.pop();
}

/**
 * The changes that take an edit back.
 * @param {PastEdit} edit
 * @returns {Change[]}
 */
export function reversedChanges(edit) {
  const madeChanges = edit.changes.filter(makesDifference);
  return madeChanges.map((change) => ({ ...change, before: change.after, after: change.before })).reverse();
}

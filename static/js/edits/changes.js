// An edit is a list of changes, each with a slot's value before and after.

import { isSameValue } from "./mentions.js";

/** @param {Change} change */
export const makesDifference = (change) => !isSameValue(change.before, change.after);

/** @param {PastEdit} edit */
export const isReversal = (edit) => edit.action === "undo" || edit.action === "redo";

/**
 * @param {Change} change
 * @param {number} editedDocument The document of the change's edit.
 */
export const documentOf = (change, editedDocument) => change.document ?? editedDocument;

/**
 * The same edit, made to replace whatever the server has. Only each `before` is taken from the conflict, since the
 * rest goes with the edit's `kb_switches`.
 * @param {Edit} edit
 * @param {ConflictResult} conflict
 * @returns {Edit}
 */
export function overriding(edit, conflict) {
  const changes = edit.changes.map((change, position) => ({ ...change, before: conflict.changes[position].before }));
  return { ...edit, changes };
}

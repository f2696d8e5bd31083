// The person's layer: what the server has, with the edits that it does not have yet laid over it.
// Slots and edits are described in annotator/services/slots.py.

import { isReversal, isSameValue, makesDifference } from "../changes.js";
import * as outbox from "../outbox.js";
import { entities, isReadOnly, layerKind, page } from "./page.js";

let saved = new Map();
let history = [];
let revision = 0;
/** Edits that the server has, but that the last snapshot may lack. */
let early = [];

export let slots = new Map();
export let answers = {};
export let isFinished = false;
/** Whether a snapshot is needed to know exactly what the server has. */
export let isBehind = false;

const sameId = (a, b) => a.id.replaceAll("-", "") === b.id.replaceAll("-", "");
const isInHistory = (edit) => history.some((entry) => sameId(entry, edit));
const changesHere = (edit) =>
  edit.changes.filter((change) => (change.document ?? edit.document ?? page.document) === page.document);
const isNew = (edit) => !isReadOnly && (edit.layer ?? "own") === layerKind && !isInHistory(edit);
const unsaved = () => [...early, ...outbox.waiting()].filter(isNew);

function apply(edit, target) {
  for (const { slot, after } of changesHere(edit)) {
    if (after === null) target.delete(slot);
    else target.set(slot, after);
  }
}

export function refresh() {
  slots = new Map(saved);
  for (const edit of unsaved()) apply(edit, slots);
}

export function load(snapshot) {
  saved = new Map(Object.entries(snapshot.slots));
  ({ history, revision, answers, finished: isFinished } = snapshot);
  Object.assign(entities, snapshot.entities);
  early = [];
  isBehind = false;
}

/** Whether the server stored another link or type than was sent: a NIL's cluster, or one that has moved. */
function isAltered(edit, storedChanges) {
  return storedChanges.some((stored, position) => !isSameValue(stored.after, edit.changes[position]?.after));
}

/** The server has saved an edit. What it stored counts from here on, and not what was sent. */
export function confirm(edit, result) {
  if (!isNew(edit) || !(edit.document === page.document || changesHere(edit).length)) return;
  const stored = { ...edit, changes: result.changes };
  if (edit.document === page.document && result.revision === revision + 1 && !early.length) {
    apply(stored, saved);
    history.push(stored);
    revision += 1;
    isBehind ||= isAltered(edit, result.changes);
  } else {
    early.push(stored);
    isBehind = true;
  }
}

export const version = () => (isBehind ? "" : String(revision));

/** A reversal carries the label of its gesture, which need not be the latest if another tab was ahead. */
function removeReversed(stack, reversal) {
  const position = stack.findLastIndex((gesture) => gesture.label === reversal.label);
  if (position >= 0) stack.splice(position, 1);
  else stack.pop();
}

/** The gestures that undo and redo would reverse, worked out from the history so that they survive a reload. */
export function reversible() {
  const stacks = { undo: [], redo: [] };
  const unsavedHere = unsaved().filter((edit) => edit.document === page.document);
  for (const edit of [...history, ...unsavedHere]) {
    if (isReversal(edit)) removeReversed(stacks[edit.action], edit);
    else stacks.redo = [];
    const reversedBy = edit.action === "undo" ? "redo" : "undo";
    if (edit.changes.some(makesDifference)) stacks[reversedBy].push(edit);
  }
  return { undo: stacks.undo.at(-1), redo: stacks.redo.at(-1) };
}

export const status = (sentence) => slots.get(`sentence:${sentence}`) ?? null;
export const slotOf = ({ start, end }) => `span:${start}-${end}`;

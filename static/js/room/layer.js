// The person's layer: what the server has, with the edits that it does not have yet laid over it.
// Slots and edits are described in annotator/services/slots.py.

import * as outbox from "../outbox.js";
import { entities, isNil, isReadOnly, layerKind, page } from "./page.js";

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

/** The server has saved an edit. */
export function confirm(edit, result) {
  if (!isNew(edit) || !(edit.document === page.document || changesHere(edit).length)) return;
  const stored = { ...edit, changes: result.changes };
  if (edit.document === page.document && result.revision === revision + 1 && !early.length) {
    apply(stored, saved);
    history.push(stored);
    revision += 1;
    isBehind ||= result.changes.some(({ after }) => after?.type && isNil(after.link) && !entities[after.link]);
  } else {
    early.push(stored);
    isBehind = true;
  }
}

export const version = () => (isBehind ? "" : String(revision));

/** The gestures that undo and redo would reverse, worked out from the history so that they survive a reload. */
export function reversible() {
  const [undo, redo] = [[], []];
  for (const edit of [...history, ...unsaved().filter((own) => own.document === page.document)]) {
    if (edit.action === "undo") {
      undo.pop();
      redo.push(edit);
    } else {
      redo.length = edit.action === "redo" ? Math.max(0, redo.length - 1) : 0;
      undo.push(edit);
    }
  }
  return { undo: undo.at(-1), redo: redo.at(-1) };
}

export const status = (sentence) => slots.get(`sentence:${sentence}`) ?? null;
export const slotOf = ({ start, end }) => `span:${start}-${end}`;

export function spanOf(slot) {
  const [start, end] = slot.slice(5).split("-").map(Number);
  return { start, end };
}

// A layer of one document: what the server has, with the edits that it does not have yet laid over it.

import { documentOf } from "./changes.js";
import { reversibleEdits } from "./history.js";
import { isSameValue } from "./mentions.js";
import { questionSlot, sentenceSlot } from "./slots.js";

export class Layer {
  /** @type {Map<Slot, SlotValue>} What the person sees, as of the last `refresh`. An empty slot is left out. */
  slots = new Map();
  /** @type {LayerSnapshot["answers"]} */
  answers = {};
  isFinished = false;
  /** Whether a snapshot is needed to know exactly what the server has. */
  isBehind = false;

  /** @type {Map<Slot, SlotValue>} What the server has at `#revision`. */
  #savedSlots = new Map();
  #revision = 0;
  /** @type {PastEdit[]} */
  #history = [];
  /** @type {Edit[]} Edits that the server has, but that the last snapshot may lack. */
  #editsAheadOfSnapshot = [];
  #documentId;
  #kind;
  #isReadOnly;
  #outbox;

  /**
   * @param {object} options
   * @param {number} options.documentId
   * @param {LayerKind} options.kind
   * @param {boolean} options.isReadOnly It is somebody else's, so this person's edits do not belong on it.
   * @param {{waiting(): Edit[]}} options.outbox
   */
  constructor({ documentId, kind, isReadOnly, outbox }) {
    this.#documentId = documentId;
    this.#kind = kind;
    this.#isReadOnly = isReadOnly;
    this.#outbox = outbox;
  }

  /** @param {LayerSnapshot} snapshot */
  load(snapshot) {
    this.#savedSlots = /** @type {Map<Slot, SlotValue>} */ (new Map(Object.entries(snapshot.slots)));
    this.#revision = snapshot.revision;
    this.#history = snapshot.history;
    this.#editsAheadOfSnapshot = [];
    this.answers = snapshot.answers;
    this.isFinished = snapshot.finished;
    this.isBehind = false;
  }

  refresh() {
    this.slots = new Map(this.#savedSlots);
    for (const edit of this.#pendingEdits()) this.#apply(edit, this.slots);
  }

  /**
   * The server has saved an edit. What it stored counts from here on, and not what was sent.
   * @param {Edit} edit
   * @param {SavedResult} result
   */
  confirm(edit, result) {
    const wasMadeHere = edit.document === this.#documentId;
    const concernsDocument = wasMadeHere || this.#changesHere(edit).length > 0;
    if (!concernsDocument || !this.#isPending(edit)) return;

    const storedEdit = { ...edit, changes: result.changes };
    const isNextRevision = wasMadeHere && result.revision === this.#revision + 1;
    if (isNextRevision && this.#editsAheadOfSnapshot.length === 0) {
      this.#apply(storedEdit, this.#savedSlots);
      this.#history.push(storedEdit);
      this.#revision += 1;
      if (wasAltered(edit, result)) this.isBehind = true;
    } else {
      this.#editsAheadOfSnapshot.push(storedEdit);
      this.isBehind = true;
    }
  }

  /** What a poll says that it has. The server sends a snapshot unless this is its revision too. */
  version() {
    return this.isBehind ? "" : String(this.#revision);
  }

  /** The edits that undo and redo would reverse. */
  reversible() {
    const pendingHere = this.#pendingEdits().filter((edit) => edit.document === this.#documentId);
    return reversibleEdits([...this.#history, ...pendingHere]);
  }

  /**
   * The change that gives a slot this value.
   * @param {Slot} slot
   * @param {SlotValue} after
   * @returns {Change}
   */
  changeTo(slot, after) {
    return { slot, before: this.slots.get(slot) ?? null, after };
  }

  /** @param {number} sentence */
  status(sentence) {
    return /** @type {SentenceStatus | null} */ (this.slots.get(sentenceSlot(sentence)) ?? null);
  }

  /** @param {number} sentence */
  question(sentence) {
    return /** @type {string} */ (this.slots.get(questionSlot(sentence)) ?? "");
  }

  /** The edits that `#savedSlots` lacks, oldest first. */
  #pendingEdits() {
    const edits = [...this.#editsAheadOfSnapshot, ...this.#outbox.waiting()];
    return edits.filter((edit) => this.#isPending(edit));
  }

  /** @param {Edit} edit */
  #isPending(edit) {
    if (this.#isReadOnly || (edit.layer ?? "own") !== this.#kind) return false;
    const id = bareId(edit);
    return !this.#history.some((pastEdit) => bareId(pastEdit) === id);
  }

  /** @param {Edit} edit */
  #changesHere(edit) {
    return edit.changes.filter((change) => documentOf(change, edit.document) === this.#documentId);
  }

  /**
   * @param {Edit} edit
   * @param {Map<Slot, SlotValue>} slots
   */
  #apply(edit, slots) {
    for (const { slot, after } of this.#changesHere(edit)) {
      if (after === null) slots.delete(slot);
      else slots.set(slot, after);
    }
  }
}

/**
 * The server writes an id with hyphens, and the outbox without.
 * @param {PastEdit} edit
 */
const bareId = (edit) => edit.id.replaceAll("-", "");

/**
 * Whether the server stored another link or type than was sent: a NIL's cluster, or one that has moved.
 * @param {Edit} edit
 * @param {SavedResult} result
 */
function wasAltered(edit, result) {
  return result.changes.some((stored, position) => !isSameValue(stored.after, edit.changes[position]?.after));
}

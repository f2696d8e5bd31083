// Browser tabs without a browser: the real outbox and layer, over a server and a storage that are kept in memory.

import { webcrypto } from "node:crypto";
import { ApiError, STATUS } from "../../../static/js/api.js";
import { documentOf, makesDifference } from "../../../static/js/edits/changes.js";
import { reversedChanges } from "../../../static/js/edits/history.js";
import { Layer } from "../../../static/js/edits/layer.js";
import { isSameValue, makeMention } from "../../../static/js/edits/mentions.js";
import { Outbox } from "../../../static/js/edits/outbox.js";

globalThis.crypto ??= webcrypto; // Node 18 lacks the global

export const DOCUMENT = 1;
export const OTHER_DOCUMENT = 2;
export const PER = makeMention({ type: "PER" });
export const ORG = makeMention({ type: "ORG" });

/** As in localStorage, the keys are its properties. */
export class MemoryStorage {
  getItem(key) {
    return this[key] ?? null;
  }

  setItem(key, value) {
    this[key] = value;
  }

  removeItem(key) {
    delete this[key];
  }
}

/** Applies an edit whole and once, and only if every slot still holds its `before` or already its `after`. */
export class MemoryServer {
  /** Each document's layer. */
  layers = new Map([DOCUMENT, OTHER_DOCUMENT].map((id) => [id, { revision: 0, slots: {}, history: [] }]));
  /** The labels of each request's edits. */
  requests = [];
  isReachable = true;
  /** What it stores for a value that it is sent. */
  storedValue = (value) => value;
  #storedChanges = new Map();

  async save(edits) {
    if (!this.isReachable) throw new ApiError("The server cannot be reached.", STATUS.noAnswer);
    this.requests.push(edits.map((edit) => edit.label));
    return edits.map((edit) => this.#apply(edit));
  }

  async isDocumentGone(documentId) {
    return !this.layers.has(documentId);
  }

  slots(documentId = DOCUMENT) {
    return this.layers.get(documentId).slots;
  }

  snapshot(documentId) {
    return structuredClone({ ...this.layers.get(documentId), finished: false, answers: {}, entities: {} });
  }

  #apply(edit) {
    if (this.#storedChanges.has(edit.id)) {
      return { status: "saved", changes: this.#storedChanges.get(edit.id), revision: null };
    }
    const layerOf = (change) => this.layers.get(documentOf(change, edit.document));
    if (!edit.changes.every(layerOf)) return { status: "refused", message: "That document has been deleted." };

    const actualChanges = edit.changes.map((change) => ({
      ...change,
      before: layerOf(change).slots[change.slot] ?? null,
    }));
    const isInConflict = (actual, position) =>
      makesDifference(actual) && !isSameValue(actual.before, edit.changes[position].before);
    if (actualChanges.some(isInConflict)) {
      return { status: "conflict", message: "This was changed meanwhile.", changes: actualChanges };
    }

    const changes = actualChanges.map((change) => ({ ...change, after: this.storedValue(change.after) }));
    for (const change of changes) {
      if (change.after === null) delete layerOf(change).slots[change.slot];
      else layerOf(change).slots[change.slot] = change.after;
    }
    const editedLayer = this.layers.get(edit.document);
    for (const layer of new Set([editedLayer, ...changes.map(layerOf)])) layer.revision += 1;
    editedLayer.history.push({ id: edit.id, action: edit.action, label: edit.label, changes });
    this.#storedChanges.set(edit.id, changes);
    return { status: "saved", changes, revision: editedLayer.revision };
  }
}

/** A room that has just been opened. Tabs of one browser share a storage. */
export class Tab {
  constructor(server, { storage = new MemoryStorage(), documentId = DOCUMENT, keyPrefix = "outbox:1:0:" } = {}) {
    this.server = server;
    this.storage = storage;
    this.documentId = documentId;
    this.outbox = new Outbox({ keyPrefix, getStorage: () => storage, server });
    this.layer = new Layer({ documentId, kind: "own", isReadOnly: false, outbox: this.outbox });
    this.poll();
  }

  /** One gesture, which gives each slot a value. */
  edit(label, values) {
    const changes = Object.entries(values).map(([slot, value]) => this.layer.changeTo(slot, value));
    this.commit(label, changes);
  }

  commit(label, changes, action = "do") {
    this.outbox.add({ document: this.documentId, layer: "own", action, label, changes });
    this.layer.refresh();
  }

  /** `action` is "undo" or "redo". */
  reverse(action) {
    const edit = this.layer.reversible()[action];
    this.commit(edit.label, reversedChanges(edit), action);
  }

  /** The label of what undo or redo would reverse. */
  next(action) {
    return this.layer.reversible()[action]?.label;
  }

  async send() {
    await this.outbox.send((edit, result) => this.layer.confirm(edit, result));
    this.layer.refresh();
  }

  poll() {
    this.layer.load(this.server.snapshot(this.documentId));
    this.layer.refresh();
  }

  async sync() {
    await this.send();
    this.poll();
  }

  shown() {
    return Object.fromEntries(this.layer.slots);
  }

  waitingLabels() {
    return this.outbox.waiting().map((edit) => edit.label);
  }
}

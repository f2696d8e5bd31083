// Edits wait here until the server has them. Each has a key to itself in the browser's storage, so tabs cannot
// overwrite one another's. Any tab may send any of them, since the server applies an edit only once.

import { ApiError, STATUS } from "../api.js";
import { isReversal } from "./changes.js";
import { narrowed } from "./narrowing.js";

const MAX_EDITS_IN_REQUEST = 50;
const ID_BYTES = 16;
/** The statuses of a request that would fail however often it was sent. */
const HOPELESS_STATUSES = [STATUS.badRequest, STATUS.tooLarge];

export class Outbox {
  /** False once storage has been found full or switched off. Only this tab then has the edits. */
  isDurable = true;

  /** @type {Map<string, OutboxEntry>} By key, oldest first. A key is the prefix, a time and the edit's id. */
  #entries = new Map();
  #latestTime = 0;
  #keyPrefix;
  #getStorage;
  #server;

  /**
   * @param {object} options
   * @param {string} options.keyPrefix Keeps one person's edits from another's.
   * @param {() => Storage} options.getStorage It throws if the browser has storage switched off.
   * @param {EditServer} options.server
   */
  constructor({ keyPrefix, getStorage, server }) {
    this.#keyPrefix = keyPrefix;
    this.#getStorage = getStorage;
    this.#server = server;
    this.load();
  }

  /** Take in what other tabs and earlier visits have left. */
  load() {
    const storedEntries = this.#readStorage();
    // An edit that another tab has sent stays until this one has heard so too, or it would blink off the screen.
    const keptEntries = [...this.#entries.values()].filter((entry) => !entry.problem || !this.isDurable);
    const entries = [...keptEntries, ...storedEntries];
    entries.sort(byKey);

    this.#entries = new Map();
    for (const entry of entries) {
      this.#entries.set(entry.key, entry);
      const time = parseInt(entry.key.slice(this.#keyPrefix.length));
      this.#latestTime = Math.max(this.#latestTime, time);
    }
  }

  /**
   * Returns the id that the edit is given.
   * @param {Omit<Edit, "id">} edit
   */
  add(edit) {
    const id = randomId();
    // Keys sort in the order of the edits, even if the clock stands still or is put back.
    this.#latestTime = Math.max(Date.now(), this.#latestTime + 1);
    this.#store({ key: `${this.#keyPrefix}${this.#latestTime}:${id}`, edit: { ...edit, id } });
    return id;
  }

  /** @param {OutboxEntry} entry */
  remove(entry) {
    this.#entries.delete(entry.key);
    try {
      this.#getStorage().removeItem(entry.key);
    } catch {
      this.isDurable = false;
    }
  }

  /**
   * Send an edit in place of a refused one.
   * @param {OutboxEntry} entry
   * @param {Edit} edit
   */
  replace(entry, edit) {
    this.add(edit);
    this.remove(entry);
  }

  /** The edits that are yet to be sent, oldest first. */
  waiting() {
    return this.#waitingEntries().map((entry) => entry.edit);
  }

  /** The entries that the server did not save. They stay until the person settles them. */
  refused() {
    const entries = [...this.#entries.values()];
    return /** @type {RefusedEntry[]} */ (entries.filter((entry) => entry.problem));
  }

  /**
   * Send everything that waits, oldest first. Throws if the server cannot take it just now.
   * @param {(edit: Edit, result: SavedResult) => void} [onSaved]
   */
  async send(onSaved) {
    while (this.#waitingEntries().length > 0) {
      const batch = this.#nextBatch();
      const results = await this.#save(batch.map((entry) => entry.edit));
      for (const [position, entry] of batch.entries()) {
        const result = results[position];
        if (result.status === "saved") {
          this.remove(entry);
          onSaved?.(entry.edit, result);
        } else {
          await this.#keepUnsaved(entry, result);
        }
      }
    }
  }

  /** @param {string | null} key A key in the storage. */
  usesKey(key) {
    return key !== null && key.startsWith(this.#keyPrefix);
  }

  #waitingEntries() {
    return [...this.#entries.values()].filter((entry) => !entry.problem);
  }

  /** A batch ends at an undo or a redo: it may have to be narrowed, and the edits behind it build on it. */
  #nextBatch() {
    const batch = this.#waitingEntries().slice(0, MAX_EDITS_IN_REQUEST);
    const firstReversal = batch.findIndex((entry) => isReversal(entry.edit));
    if (firstReversal < 0) return batch;
    return batch.slice(0, firstReversal + 1);
  }

  /**
   * If one edit spoils the whole request, they go one by one, so that it does not hold up the others for ever.
   * @param {Edit[]} edits
   * @returns {Promise<EditResult[]>}
   */
  async #save(edits) {
    try {
      return await this.#server.save(edits);
    } catch (error) {
      const isHopeless = error instanceof ApiError && HOPELESS_STATUSES.includes(error.status);
      if (!isHopeless) throw error;
      if (edits.length === 1) return [{ status: "refused", message: error.message }];
    }
    const results = [];
    for (const edit of edits) {
      const [result] = await this.#save([edit]);
      results.push(result);
    }
    return results;
  }

  /**
   * @param {OutboxEntry} entry
   * @param {Problem} problem
   */
  async #keepUnsaved(entry, problem) {
    const narrowerEdit = isReversal(entry.edit) && (await narrowed(entry.edit, problem, this.#server));
    if (narrowerEdit) this.#store({ ...entry, edit: narrowerEdit });
    else this.#store({ ...entry, problem });
  }

  /** @param {OutboxEntry} entry */
  #store(entry) {
    this.#entries.set(entry.key, entry);
    try {
      this.#getStorage().setItem(entry.key, JSON.stringify(entry));
    } catch {
      this.isDurable = false;
    }
  }

  /** @returns {OutboxEntry[]} */
  #readStorage() {
    try {
      const storage = this.#getStorage();
      const keys = Object.keys(storage).filter((key) => this.usesKey(key));
      // Another tab may remove an entry while this one reads.
      const texts = keys.map((key) => storage.getItem(key)).filter((json) => json !== null);
      return texts.map((json) => JSON.parse(json));
    } catch {
      this.isDurable = false;
      return [];
    }
  }
}

/**
 * @param {OutboxEntry} first
 * @param {OutboxEntry} second
 */
function byKey(first, second) {
  if (first.key === second.key) return 0;
  return first.key < second.key ? -1 : 1;
}

/** Not `crypto.randomUUID`, which a page served over plain HTTP lacks. */
function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(ID_BYTES));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// Edits wait here until the server has them. Each has its own localStorage key, so tabs cannot overwrite one
// another's. Any tab may send any of them, since the server applies an edit only once.

import { post } from "./api.js";
import { isReversal } from "./changes.js";
import { narrowed } from "./reversals.js";

const user = Number(document.body.dataset.user);
// Another installation on the same port has a user with the same id, but not one who joined in the same instant.
const PREFIX = `outbox:${user}:${document.body.dataset.joined}:`;
const BATCH = 50;
/** The statuses of a request that would fail however often it was sent. */
const UNACCEPTABLE = [400, 413];

/** By key, in order: {key, edit, problem}. A problem is the server's answer to an edit that it did not save. */
let entries = new Map();
let lastTime = 0;
export let isDurable = true;

function store(entry) {
  entries.set(entry.key, entry);
  try {
    localStorage.setItem(entry.key, JSON.stringify(entry));
  } catch {
    isDurable = false; // storage is full or switched off: only this tab has the edit
  }
}

/** Take in what other tabs and earlier visits left. */
export function load() {
  let stored = [];
  try {
    stored = Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX))
      .map((key) => [key, JSON.parse(localStorage.getItem(key))])
      .filter(([, entry]) => entry);
  } catch {
    isDurable = false;
  }
  // An edit that another tab has sent stays until this one has heard so too, or it would blink off the screen.
  const kept = [...entries].filter(([, entry]) => !entry.problem || !isDurable);
  entries = new Map([...new Map([...kept, ...stored])].sort(([a], [b]) => (a < b ? -1 : 1)));
  for (const key of entries.keys()) lastTime = Math.max(lastTime, parseInt(key.slice(PREFIX.length)));
}

/** Returns the id that the edit is given. */
export function add(edit) {
  const id = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  lastTime = Math.max(Date.now(), lastTime + 1);
  store({ key: `${PREFIX}${lastTime}:${id}`, edit: { ...edit, id } });
  return id;
}

export function remove(entry) {
  entries.delete(entry.key);
  try {
    localStorage.removeItem(entry.key);
  } catch {
    isDurable = false;
  }
}

/** Send an edit in place of a refused one. */
export function replace(entry, edit) {
  add(edit);
  remove(entry);
}

export const waiting = () => [...entries.values()].filter((entry) => !entry.problem).map((entry) => entry.edit);
export const refused = () => [...entries.values()].filter((entry) => entry.problem);

/** A batch ends at an undo or a redo: it may have to be narrowed, and the edits behind it build on it. */
function nextBatch() {
  const batch = [...entries.values()].filter((entry) => !entry.problem).slice(0, BATCH);
  const firstReversal = batch.findIndex((entry) => isReversal(entry.edit));
  return firstReversal < 0 ? batch : batch.slice(0, firstReversal + 1);
}

/** One edit that spoils its whole request must not hold up the others for ever. */
async function resultsOf(edits) {
  try {
    const answer = await post("edits/", { user, edits });
    return answer.results;
  } catch (error) {
    if (!UNACCEPTABLE.includes(error.status)) throw error;
    if (edits.length === 1) return [{ status: "refused", message: error.message }];
  }
  const results = [];
  for (const edit of edits) results.push(...(await resultsOf([edit])));
  return results;
}

async function keepUnsaved(entry, result) {
  const narrowerEdit = isReversal(entry.edit) && (await narrowed(entry.edit, result));
  store(narrowerEdit ? { ...entry, edit: narrowerEdit } : { ...entry, problem: result });
}

/** Send everything that waits, oldest first. Throws if the server cannot take it just now. */
export async function send(onSaved = () => {}) {
  for (let batch = nextBatch(); batch.length; batch = nextBatch()) {
    const results = await resultsOf(batch.map((entry) => entry.edit));
    for (const [position, entry] of batch.entries()) {
      const result = results[position];
      if (result.status === "saved") {
        remove(entry);
        onSaved(entry.edit, result);
      } else {
        await keepUnsaved(entry, result);
      }
    }
  }
}

export const isOutboxKey = (key) => key?.startsWith(PREFIX);

load();

// Edits wait here until the server has them. Each has its own localStorage key, so tabs cannot overwrite one
// another's. Any tab may send any of them, since the server applies an edit only once.

import { post } from "./api.js";

const user = Number(document.body.dataset.user);
// Another installation on the same port has a user with the same id, but not one who joined in the same instant.
const PREFIX = `outbox:${user}:${document.body.dataset.joined}:`;
const BATCH = 50;

/** By key, in order: {key, edit, problem}. A problem is the server's answer to an edit that it did not save. */
let entries = new Map();
let lastTime = 0;
export let isDurable = true;

function store(entry) {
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

export function add(edit) {
  const id = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  lastTime = Math.max(Date.now(), lastTime + 1);
  const entry = { key: `${PREFIX}${lastTime}:${id}`, edit: { ...edit, id } };
  entries.set(entry.key, entry);
  store(entry);
}

export function remove(entry) {
  entries.delete(entry.key);
  try {
    localStorage.removeItem(entry.key);
  } catch {
    isDurable = false;
  }
}

export const waiting = () => [...entries.values()].filter((entry) => !entry.problem).map((entry) => entry.edit);
export const refused = () => [...entries.values()].filter((entry) => entry.problem);

/** Send everything that waits, oldest first. Throws if the server cannot take it just now. */
export async function send(onSaved = () => {}) {
  for (let batch; (batch = [...entries.values()].filter((entry) => !entry.problem).slice(0, BATCH)).length;) {
    const { results } = await post("edits/", { user, edits: batch.map((entry) => entry.edit) });
    batch.forEach((entry, i) => {
      if (results[i].status === "saved") {
        remove(entry);
        onSaved(entry.edit, results[i]);
      } else {
        entries.set(entry.key, { ...entry, problem: results[i] });
        store(entries.get(entry.key));
      }
    });
  }
}

export const isOutboxKey = (key) => key?.startsWith(PREFIX);

load();

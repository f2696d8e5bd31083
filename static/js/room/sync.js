// Sends the outbox, and fetches what has changed. One request at a time, so that answers arrive in order.

import { get } from "../api.js";
import { $ } from "../dom.js";
import { makesDifference } from "../edits/changes.js";
import { outbox } from "../user.js";
import * as cursor from "./state/cursor.js";
import * as disputes from "./state/disputes.js";
import { layer } from "./state/layer.js";
import * as names from "./state/names.js";
import { changed, entities, loadedKbSwitches, ofLayer, page } from "./state/page.js";
import * as text from "./state/text.js";

const user = Number(document.body.dataset.user);
let running = null;
let wantsPoll = false;
let timer;
let isReloading = false;
/** By an edit's id, what to do once the server has it. */
const savedListeners = new Map();

/** Why the last request failed, or null. */
export let failure = null;

export function loadState(state) {
  if (state.reading) text.load(state.reading);
  if (state.layer) layer.load(state.layer);
  Object.assign(entities, state.layer?.entities);
  if (state.suggestions) names.loadSuggestions(state.suggestions, cursor.sentence());
  if (state.suggestions?.people) disputes.load(state.suggestions);
  const { versions, types, type_renames, keys, engine } = state;
  Object.assign(page, { versions, types, type_renames, keys, engine });
}

/** `listener` gets the changes that the edit really made. */
export const whenSaved = (editId, listener) => savedListeners.set(editId, listener);

function onSaved(edit, result) {
  layer.confirm(edit, result);
  savedListeners.get(edit.id)?.(result.changes.filter(makesDifference));
  savedListeners.delete(edit.id);
}

/** It is left to a later poll while that would lose something: what is being typed, or edits kept only in this tab. */
function reloadInPlace() {
  const isTyping = $("dialog[open] form") || $("#link-search").value;
  const hasEdits = outbox.waiting().length || outbox.refused().length;
  if (isReloading || isTyping || (hasEdits && !outbox.isDurable)) return;
  isReloading = true;
  history.replaceState(null, "", `#at${cursor.cell().start}`);
  location.reload();
}

async function poll() {
  wantsPoll = false;
  const state = await get(`documents/${page.document}/`, {
    ...page.versions,
    layer: layer.version(),
    ...ofLayer,
  });
  if (state.user !== user) throw Object.assign(new Error("Somebody else is signed in."), { status: 401 });
  if (state.kb_switches === loadedKbSwitches) loadState(state);
  else reloadInPlace(); // the ids on the screen are another knowledge base's
}

async function run() {
  try {
    do {
      const problems = outbox.refused().length;
      await outbox.send(onSaved);
      failure = null;
      changed();
      if (wantsPoll || layer.isBehind || outbox.refused().length > problems) await poll();
    } while (outbox.waiting().length || wantsPoll);
  } catch (error) {
    if (error.status === undefined) reportError(error);
    failure = error;
  }
  running = null;
  changed();
  clearTimeout(timer);
  timer = setTimeout(() => sync(!document.hidden), failure || page.engine.busy ? 1000 : 2000);
}

/** Resolves when there is nothing more to send, or sending has failed. */
export function sync(alsoPoll = false) {
  wantsPoll ||= alsoPoll;
  return (running ??= run());
}

export function startSyncing() {
  addEventListener("storage", ({ key }) => {
    if (!outbox.usesKey(key)) return;
    outbox.load();
    changed();
    sync(true);
  });
  for (const event of ["pageshow", "online", "focus"]) addEventListener(event, () => sync(true));
  addEventListener("beforeunload", (event) => {
    if (outbox.waiting().length && !isReloading) event.preventDefault();
  });
  sync();
}

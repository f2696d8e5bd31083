// Sends the outbox, and fetches what has changed. One request at a time, so that answers arrive in order.

import { ApiError, get, messageOf, STATUS } from "../api.js";
import { findAs } from "../dom.js";
import { makesDifference } from "../edits/changes.js";
import { outbox, userId } from "../user.js";
import { putCursorInAddress } from "./address.js";
import { redraw } from "./redraw.js";
import * as cursor from "./state/cursor.js";
import * as disputes from "./state/disputes.js";
import { loadEnglish } from "./state/english.js";
import { rememberEntities } from "./state/entities.js";
import { layer } from "./state/layer.js";
import { layerQuery, loadedKbSwitches, page } from "./state/page.js";
import * as suggestions from "./state/suggestions.js";
import * as text from "./state/text.js";

const POLL_MS = 2000;
/** For while the server is failing, or the engine is about to deliver something. */
const EAGER_POLL_MS = 1000;

/** @type {ApiError | null} Why the last request failed. */
export let failure = null;

/** @type {Promise<void> | null} */
let currentRound = null;
let isPollWanted = false;
let isReloading = false;
let pollTimer = 0;
/** @type {Map<string, (madeChanges: Change[]) => void>} By an edit's id, what to do once the server has it. */
const savedListeners = new Map();

export function startSyncing() {
  window.addEventListener("storage", (event) => {
    if (!outbox.usesKey(event.key)) return;
    outbox.load();
    redraw();
    sync({ alsoPoll: true });
  });
  window.addEventListener("pageshow", (event) => {
    if (event.persisted) sync({ alsoPoll: true });
  });
  for (const eventName of ["online", "focus"]) {
    window.addEventListener(eventName, () => sync({ alsoPoll: true }));
  }
  window.addEventListener("beforeunload", (event) => {
    if (outbox.waiting().length > 0 && !isReloading) event.preventDefault();
  });
  sync({ alsoPoll: true });
}

/** Resolves when there is nothing more to send, or sending has failed. */
export function sync({ alsoPoll = false } = {}) {
  if (alsoPoll) isPollWanted = true;
  currentRound ??= runRound();
  return currentRound;
}

/**
 * @param {string} editId
 * @param {(madeChanges: Change[]) => void} listener It gets the changes that the edit really made.
 */
export function whenSaved(editId, listener) {
  savedListeners.set(editId, listener);
}

/** @param {RoomState} state */
export function loadState(state) {
  if (state.reading) text.load(state.reading);
  if (state.english) loadEnglish(state.english);
  if (state.layer) {
    layer.load(state.layer);
    rememberEntities(state.layer.entities);
  }
  if (state.suggestions) {
    suggestions.load(state.suggestions, cursor.sentence());
    disputes.load(state.suggestions);
    rememberEntities(state.suggestions.entities);
  }
  const { versions, types, type_renames, keys, engine, language_model } = state;
  Object.assign(page, { versions, types, type_renames, keys, engine, language_model });
}

async function runRound() {
  try {
    do {
      await sendAndPoll();
    } while (outbox.waiting().length > 0 || isPollWanted);
  } catch (error) {
    failure = asFailure(error);
  }
  currentRound = null;
  redraw();

  clearTimeout(pollTimer);
  // The document is deleted, or no longer the person's. Coming back to the tab still asks once more.
  const isGone = failure?.status === STATUS.notFound && outbox.waiting().length === 0;
  if (isGone) return;
  const delay = failure || page.engine.busy ? EAGER_POLL_MS : POLL_MS;
  pollTimer = setTimeout(() => sync({ alsoPoll: !document.hidden }), delay);
}

/**
 * A fault in this code goes to the console, and the round is tried again as if the server had not answered.
 * @param {unknown} error
 */
function asFailure(error) {
  if (error instanceof ApiError) return error;
  reportError(error);
  return new ApiError(messageOf(error), STATUS.noAnswer);
}

async function sendAndPoll() {
  const hadEdits = outbox.waiting().length > 0;
  const refusedBefore = outbox.refused().length;
  await outbox.send(onSaved);
  failure = null;
  const wasAnyRefused = outbox.refused().length > refusedBefore;
  const needsPoll = isPollWanted || layer.isBehind || wasAnyRefused;
  if (!needsPoll) return;
  // The round ends with a redraw, but "Saved" must not wait for the poll.
  if (hadEdits) redraw();
  await poll();
}

/**
 * @param {Edit} edit
 * @param {SavedResult} result
 */
function onSaved(edit, result) {
  layer.confirm(edit, result);
  const listener = savedListeners.get(edit.id);
  if (listener) listener(result.changes.filter(makesDifference));
  savedListeners.delete(edit.id);
}

async function poll() {
  isPollWanted = false;
  const knownVersions = { ...page.versions, layer: layer.version() };
  /** @type {PolledState} */
  const state = await get(`documents/${page.document}/`, { ...knownVersions, ...layerQuery });
  if (state.user !== userId) throw new ApiError("Somebody else is signed in.", STATUS.unauthorized);
  if (state.kb_switches === loadedKbSwitches) loadState(state);
  else reloadInPlace(); // the ids on the screen are another knowledge base's
}

/** It is left to a later poll while that would lose something: what is being typed, or edits kept only in this tab. */
function reloadInPlace() {
  const isFormOpen = document.querySelector("dialog[open] form") !== null;
  const isSearching = findAs(HTMLInputElement, "#link-search").value !== "";
  const hasEdits = outbox.waiting().length > 0 || outbox.refused().length > 0;
  const wouldLoseEdits = hasEdits && !outbox.isDurable;
  if (isReloading || isFormOpen || isSearching || wouldLoseEdits) return;
  isReloading = true;
  putCursorInAddress();
  location.reload();
}

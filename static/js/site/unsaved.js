// Edits left behind by a room that was closed too soon are sent from whatever page opens next. Those that the
// server refuses are listed there, since their document may be closed to the person by now.

import { el, fill, find } from "../dom.js";
import { outbox } from "../user.js";
import { count } from "../wording.js";

const RETRY_MS = 3000;
let retryTimer = 0;

export async function sendUnsaved() {
  clearTimeout(retryTimer);
  try {
    await outbox.send();
  } catch {
    retryTimer = setTimeout(sendUnsaved, RETRY_MS);
  }
  drawUnsaved();
}

function drawUnsaved() {
  const waiting = outbox.waiting();
  const refused = outbox.refused();
  fill(find("#unsaved"), waiting.length > 0 && waitingNode(waiting), refused.length > 0 && refusedNode(refused));
}

/** @param {Edit[]} edits */
function waitingNode(edits) {
  return el("p", { class: "message error" }, `Not saved yet: ${count(edits.length, "edit")}. `, documentLink(edits[0]));
}

/** @param {RefusedEntry[]} entries */
function refusedNode(entries) {
  const list = el("ul", { tabindex: 0 }, entries.map(refusalNode));
  const buttons = el(
    "div",
    { class: "row" },
    el("button", { click: () => tryAgain(entries) }, "Try again"),
    el("button", { click: () => discard(entries) }, "Discard"),
  );
  return el("div", { class: "message error" }, `Not saved: ${count(entries.length, "edit")}.`, list, buttons);
}

/** @param {RefusedEntry} entry */
function refusalNode({ edit, problem }) {
  const canBeSettledInRoom = problem.status === "conflict";
  return el("li", {}, el("b", {}, edit.label), `. ${problem.message} `, canBeSettledInRoom && documentLink(edit));
}

/** @param {Edit} edit */
function documentLink(edit) {
  return el("a", { href: `/documents/${edit.document}/` }, "Open the document");
}

/** @param {RefusedEntry[]} entries */
function tryAgain(entries) {
  for (const entry of entries) outbox.replace(entry, entry.edit);
  sendUnsaved();
}

/** @param {RefusedEntry[]} entries */
function discard(entries) {
  if (!confirm(`Discard ${count(entries.length, "edit")} for good?`)) return;
  for (const entry of entries) outbox.remove(entry);
  drawUnsaved();
}

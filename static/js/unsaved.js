// Edits left behind by a room that was closed too soon are sent from whatever page opens next. Those that the
// server refuses are listed there, since their document may be closed to the person by now.

import { $, count, el, fill } from "./dom.js";
import { outbox } from "./user.js";

const RETRY_MS = 3000;
let retryTimer;

const documentLink = (edit) => el("a", { href: `/documents/${edit.document}/` }, "Open the document");

function waitingNode(edits) {
  return el("p", { class: "message error" }, `Not saved yet: ${count(edits.length, "edit")}. `, documentLink(edits[0]));
}

function tryAgain(entries) {
  for (const entry of entries) outbox.replace(entry, entry.edit);
  sendUnsaved();
}

function discard(entries) {
  if (!confirm(`Discard ${count(entries.length, "edit")} for good?`)) return;
  for (const entry of entries) outbox.remove(entry);
  draw();
}

function refusalNode({ edit, problem }) {
  const canBeSettledInRoom = problem.status === "conflict";
  return el("li", {}, el("b", {}, edit.label), `. ${problem.message} `, canBeSettledInRoom && documentLink(edit));
}

function refusedNode(entries) {
  return el(
    "div",
    { class: "message error" },
    `Not saved: ${count(entries.length, "edit")}.`,
    el("ul", { tabindex: 0 }, entries.map(refusalNode)),
    el(
      "div",
      { class: "row" },
      el("button", { click: () => tryAgain(entries) }, "Try again"),
      el("button", { click: () => discard(entries) }, "Discard"),
    ),
  );
}

function draw() {
  const waiting = outbox.waiting();
  const refused = outbox.refused();
  fill($("#unsaved"), waiting.length && waitingNode(waiting), refused.length && refusedNode(refused));
}

export async function sendUnsaved() {
  clearTimeout(retryTimer);
  try {
    await outbox.send();
  } catch {
    retryTimer = setTimeout(sendUnsaved, RETRY_MS);
  }
  draw();
}

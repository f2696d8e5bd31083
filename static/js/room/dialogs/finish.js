// Finishing the document and opening the next. It accepts nothing: a dialog asks about any sentences that are left.

import { csrfToken, messageOf, post } from "../../api.js";
import { find, findAs, onPageInUseAgain } from "../../dom.js";
import { outbox } from "../../user.js";
import { count } from "../../wording.js";
import * as moves from "../actions/moves.js";
import { skipTheRest } from "../actions/sentences.js";
import * as cursor from "../state/cursor.js";
import { isReadOnly, layerQuery, page } from "../state/page.js";
import * as progress from "../state/progress.js";
import { sync } from "../sync.js";
import { toast } from "../toast.js";

const dialog = findAs(HTMLDialogElement, "#finish");
const nextDocumentForm = findAs(HTMLFormElement, "#next");

/** Finishing twice would take two documents from the queue. */
let isLeaving = false;

export function finish() {
  if (isReadOnly) return;
  const unreviewedCount = progress.unreviewed().length;
  if (unreviewedCount === 0) {
    leave();
    return;
  }
  const verb = unreviewedCount === 1 ? "is" : "are";
  find("#finish-title").textContent = `${count(unreviewedCount, "sentence")} ${verb} not reviewed`;
  dialog.showModal();
}

async function leave() {
  if (isLeaving) return;
  isLeaving = true;
  const isFinished = await finishOnServer();
  if (!isFinished) {
    isLeaving = false;
    return;
  }
  findAs(HTMLInputElement, "[name=csrfmiddlewaretoken]", nextDocumentForm).value = csrfToken();
  nextDocumentForm.submit();
}

/** Resolves to whether it did. If not, the person is told why. */
async function finishOnServer() {
  await sync();
  const isAnyRefusedHere = outbox.refused().some((entry) => entry.edit.document === page.document);
  if (outbox.waiting().length > 0 || isAnyRefusedHere) {
    toast("Some edits are not saved yet, so the document stays open.");
    return false;
  }
  try {
    await post(`documents/${page.document}/finish/`, layerQuery);
    return true;
  } catch (error) {
    toast(`Not finished. ${messageOf(error)}`);
    return false;
  }
}

find("form", dialog).addEventListener("submit", (event) => {
  const choice = event.submitter?.getAttribute("value");
  if (choice === "review") {
    moves.moveToSentence(progress.nextUnreviewed() ?? cursor.sentence());
    return;
  }
  if (choice === "skip") skipTheRest();
  leave();
});

onPageInUseAgain(() => {
  isLeaving = false;
});

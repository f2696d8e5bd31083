// The smaller dialogs: a note for the lead, finishing, and the tour.

import { csrfToken, post } from "../../api.js";
import { $ } from "../../dom.js";
import { outbox } from "../../user.js";
import { count } from "../../wording.js";
import { commit } from "../actions/commit.js";
import { skipTheRest } from "../actions/sentences.js";
import { redraw } from "../redraw.js";
import * as cursor from "../state/cursor.js";
import { layer } from "../state/layer.js";
import { isReadOnly, layerQuery, page } from "../state/page.js";
import * as progress from "../state/progress.js";
import { sync } from "../sync.js";
import { toast } from "../toast.js";

let askedAbout;

export function openQuestion(index = cursor.sentence()) {
  askedAbout = index;
  $("#ask-title").textContent = `A note for the lead on sentence ${index + 1}`;
  $("#ask-text").value = layer.slots.get(`question:${index}`) ?? "";
  $("#ask").showModal();
}

$("#ask form").addEventListener("submit", () => {
  const asked = layer.changeTo(`question:${askedAbout}`, $("#ask-text").value.trim() || null);
  if (asked.before !== asked.after) commit(`Note on sentence ${askedAbout + 1}`, [asked]);
});

/** Finishing twice would take two documents from the queue. */
let isLeaving = false;
addEventListener("pageshow", () => (isLeaving = false));
window.navigation?.addEventListener("navigateerror", () => (isLeaving = false));

async function leave() {
  if (isLeaving) return;
  isLeaving = true;
  isLeaving = await finishAndOpenNext();
}

/** Resolves to whether it did. */
async function finishAndOpenNext() {
  await sync();
  const isHere = (entry) => entry.edit.document === page.document;
  if (outbox.waiting().length || outbox.refused().some(isHere)) {
    toast("Some edits are not saved yet, so the document stays open.");
    return false;
  }
  try {
    await post(`documents/${page.document}/finish/`, layerQuery);
    $("#next [name=csrfmiddlewaretoken]").value = csrfToken();
    $("#next").submit();
    return true;
  } catch (error) {
    toast(`Not finished. ${error.message}`);
    return false;
  }
}

/** Finishing accepts nothing: it asks about what is left. */
export function finish() {
  if (isReadOnly) return;
  const left = progress.unreviewed().length;
  if (!left) return leave();
  $("#finish-title").textContent = `${count(left, "sentence")} ${left === 1 ? "is" : "are"} not reviewed`;
  $("#finish").showModal();
}

$("#finish form").addEventListener("submit", ({ submitter }) => {
  if (submitter.value === "review") {
    cursor.enter(progress.nextUnreviewed());
    return redraw();
  }
  if (submitter.value === "skip") skipTheRest();
  leave();
});

const steps = [...document.querySelectorAll("#tour section")];
let step = 0;

function showStep(number) {
  step = number;
  steps.forEach((section, i) => (section.hidden = i !== step));
  $("#tour-step").textContent = `${step + 1} of ${steps.length}`;
  $("#tour-next").textContent = step + 1 < steps.length ? "Next" : "Start";
}

export function openTour() {
  $("#help").close();
  showStep(0);
  $("#tour").showModal();
}

$("#tour-next").addEventListener("click", () => (step + 1 < steps.length ? showStep(step + 1) : $("#tour").close()));

export function tourIfFirstVisit() {
  const key = `toured:${document.body.dataset.user}`;
  if (page.of !== null || !outbox.isDurable || localStorage.getItem(key)) return;
  localStorage.setItem(key, "yes");
  openTour();
}

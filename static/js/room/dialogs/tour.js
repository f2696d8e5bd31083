// The short tour, which opens by itself on a person's first visit.

import { find, findAll, findAs } from "../../dom.js";
import { outbox, userId } from "../../user.js";
import { page } from "../state/page.js";

const dialog = findAs(HTMLDialogElement, "#tour");
const steps = findAll("section", dialog);
const nextButton = find("#tour-next");
let currentStep = 0;

export function openTour() {
  findAs(HTMLDialogElement, "#help").close();
  showStep(0);
  dialog.showModal();
}

export function tourIfFirstVisit() {
  // Without storage, every visit would be the first.
  if (page.of !== null || !outbox.isDurable) return;
  const key = `toured:${userId}`;
  if (localStorage.getItem(key)) return;
  localStorage.setItem(key, "yes");
  openTour();
}

const isLastStep = () => currentStep === steps.length - 1;

/** @param {number} step */
function showStep(step) {
  currentStep = step;
  for (const section of steps) section.hidden = section !== steps[step];
  find("#tour-step").textContent = `${step + 1} of ${steps.length}`;
  nextButton.textContent = isLastStep() ? "Start" : "Next";
}

nextButton.addEventListener("click", () => {
  if (isLastStep()) dialog.close();
  else showStep(currentStep + 1);
});

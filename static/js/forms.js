// How forms are submitted outside the room.

import { $, el, ignoreSecondClicks } from "./dom.js";

const isPost = (form) => form?.getAttribute("method") === "post";

/** Whether a POST is on its way. It is kept for the page, since polling replaces some forms every second. */
let isPosting = false;

document.addEventListener("submit", (event) => {
  const isRepeat = isPosting && isPost(event.target);
  const question = event.submitter?.dataset.confirm;
  if (isRepeat || (question && !confirm(question))) event.preventDefault();
  if (isPost(event.target) && !event.defaultPrevented) isPosting = true;
});
ignoreSecondClicks((target) => isPost(target.closest("button")?.form) || target.closest("#unsaved button"));

/** The page is in use again: the person has come back to it, or stopped it from loading the next. */
function resetForms() {
  isPosting = false;
  // The last upload's files must not be found still chosen.
  for (const form of document.querySelectorAll("form.sending")) {
    form.reset();
    form.classList.remove("sending");
    for (const path of form.querySelectorAll("[name=path]")) path.remove();
  }
}
addEventListener("pageshow", resetForms);
window.navigation?.addEventListener("navigateerror", resetForms);

function sendFiles(input) {
  for (const file of input.webkitdirectory ? input.files : [])
    input.form.append(el("input", { type: "hidden", name: "path", value: file.webkitRelativePath }));
  input.form.classList.add("sending");
  input.form.submit();
}

// A closed list changes at each arrow key or letter. Such a change is only a step, and Enter makes it the choice.
let isKeyBeingHandled = false;
const steppedLists = new WeakSet();

function submitChoice(field) {
  steppedLists.delete(field);
  const button = $(field.dataset.submits || "button", field.form);
  field.form.requestSubmit(button);
}

function submitUnlessStepping(field) {
  if (isKeyBeingHandled) steppedLists.add(field);
  else submitChoice(field);
}

function noteKey(event) {
  if (!event.target.matches("select")) return;
  if (event.key !== "Enter") {
    isKeyBeingHandled = true;
    setTimeout(() => (isKeyBeingHandled = false));
  } else if (steppedLists.has(event.target)) {
    event.preventDefault();
    submitChoice(event.target);
  }
}
document.addEventListener("keydown", noteKey);
document.addEventListener("keypress", noteKey);

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-sends]") && target.files.length) {
    sendFiles(target);
  } else if (target.matches("[data-submits]")) {
    submitUnlessStepping(target);
  } else if (target.matches("[data-ticks]")) {
    for (const box of document.getElementsByName(target.dataset.ticks)) box.checked = target.checked;
  } else if (target.matches("[data-fills]") && target.value) {
    target.form.elements[target.dataset.fills].value = target.value;
    if (!isPost(target.form)) submitUnlessStepping(target);
  }
});

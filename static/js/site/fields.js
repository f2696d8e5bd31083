// Fields that do something as soon as they change:
//
//     data-sends                uploads the chosen files
//     data-submits="SELECTOR"   submits its form, by that button or else by the first
//     data-ticks="NAME"         ticks or unticks every box of that name
//     data-fills="NAME"         copies its value into the field of that name, and submits a search

import { el, findAll, onPageInUseAgain } from "../dom.js";
import { isPostForm } from "./forms.js";

/** @typedef {(HTMLInputElement | HTMLSelectElement) & {form: HTMLFormElement}} Field */

// A closed list changes at each arrow key or letter. Such a change is only a step, and Enter makes it the choice.
let isListTakingKey = false;
const steppedLists = new WeakSet();

/** @param {Event} event */
function onFieldChange(event) {
  const field = /** @type {Field} */ (event.target);
  const { sends, submits, ticks, fills } = field.dataset;
  const isInput = field instanceof HTMLInputElement;
  if (sends !== undefined && isInput) sendFiles(field);
  else if (submits !== undefined) submitUnlessStepping(field);
  else if (ticks !== undefined && isInput) tickAll(ticks, field.checked);
  else if (fills !== undefined && field.value) copyValue(field, fills);
}

/** @param {HTMLInputElement & Field} input */
function sendFiles(input) {
  if (!input.files?.length) return;
  if (input.webkitdirectory) {
    for (const file of input.files) {
      input.form.append(el("input", { type: "hidden", name: "path", value: file.webkitRelativePath }));
    }
  }
  input.form.classList.add("sending");
  input.form.submit();
}

/** The last upload's files must not be found still chosen. */
function resetUploadForms() {
  for (const form of document.forms) {
    if (!form.classList.contains("sending")) continue;
    form.reset();
    form.classList.remove("sending");
    for (const path of findAll("[name=path]", form)) path.remove();
  }
}

/**
 * @param {string} name
 * @param {boolean} isTicked
 */
function tickAll(name, isTicked) {
  for (const box of document.getElementsByName(name)) {
    if (box instanceof HTMLInputElement) box.checked = isTicked;
  }
}

/**
 * @param {Field} field
 * @param {string} destinationName
 */
function copyValue(field, destinationName) {
  const destination = /** @type {Field} */ (field.form.elements.namedItem(destinationName));
  destination.value = field.value;
  if (!isPostForm(field.form)) submitUnlessStepping(field);
}

/** @param {Field} field */
function submitUnlessStepping(field) {
  if (isListTakingKey) steppedLists.add(field);
  else submitChoice(field);
}

/** @param {Field} field */
function submitChoice(field) {
  steppedLists.delete(field);
  /** @type {HTMLElement | null} */
  const button = field.form.querySelector(field.dataset.submits || "button");
  field.form.requestSubmit(button);
}

/** @param {KeyboardEvent} event */
function onKeyInList(event) {
  const field = /** @type {Field} */ (event.target);
  if (!field.matches("select")) return;
  if (event.key !== "Enter") {
    isListTakingKey = true;
    setTimeout(() => {
      isListTakingKey = false;
    });
  } else if (steppedLists.has(field)) {
    event.preventDefault();
    submitChoice(field);
  }
}

document.addEventListener("change", onFieldChange);
document.addEventListener("keydown", onKeyInList);
document.addEventListener("keypress", onKeyInList);
onPageInUseAgain(resetUploadForms);

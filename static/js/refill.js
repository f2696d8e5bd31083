// Puts what was typed back into a form that the server refused.

import { find } from "./dom.js";

/** @type {Map<string, string[]>} The values that were sent under each name. */
const sentValues = new Map(Object.entries(JSON.parse(find("#typed").textContent)));

/** @param {HTMLFormElement} form */
const fieldsOf = (form) => /** @type {HTMLInputElement[]} */ ([...form.elements]);

/** @param {HTMLInputElement} field */
const isFixed = (field) => field.type === "hidden" || field.type === "submit";

/** @param {HTMLInputElement} field */
const isTick = (field) => field.type === "checkbox" || field.type === "radio";

/**
 * A page may have many forms alike, which differ only in their hidden values and their buttons.
 * @param {HTMLFormElement} form
 */
function couldHaveSent(form) {
  for (const [name, values] of sentValues) {
    const fields = fieldsOf(form).filter((field) => field.name === name);
    for (const value of values) {
      const hasSource = fields.some((field) => !isFixed(field) || field.value === value);
      if (!hasSource) return false;
    }
  }
  return true;
}

/** @param {HTMLFormElement} form */
function refill(form) {
  const fields = fieldsOf(form);
  for (const field of fields) {
    const values = sentValues.get(field.name) ?? [];
    if (isTick(field) && field.name) {
      field.checked = values.includes(field.value);
    } else if (values.length > 0 && !isFixed(field) && field.type !== "file") {
      const namesakes = fields.filter((other) => other.name === field.name);
      field.value = values[namesakes.indexOf(field)] ?? field.value;
    }
  }
}

const postForms = [...document.forms].filter((form) => form.matches("[method=post]"));
const refusedForm = postForms.find(couldHaveSent);
if (refusedForm) refill(refusedForm);

// Puts what was typed back into a form that the server refused.

const typed = new Map(Object.entries(JSON.parse(document.getElementById("typed").textContent)));

const fieldsOf = (form, name) => [...form.elements].filter((field) => field.name === name);
const isFixed = (field) => field.type === "hidden" || field.type === "submit";
const isTick = (field) => field.type === "checkbox" || field.type === "radio";

/** A page may have many forms alike, which differ only in their hidden values and their buttons. */
function couldHaveSent(form) {
  return [...typed].every(([name, values]) =>
    values.every((value) => fieldsOf(form, name).some((field) => !isFixed(field) || field.value === value)),
  );
}

function refill(form) {
  for (const field of form.elements) {
    const values = typed.get(field.name) ?? [];
    if (isTick(field) && field.name) field.checked = values.includes(field.value);
    else if (values.length && !isFixed(field) && field.type !== "file")
      field.value = values[fieldsOf(form, field.name).indexOf(field)] ?? field.value;
  }
}

const sent = [...document.querySelectorAll("form[method=post]")].find(couldHaveSent);
if (sent) refill(sent);

// The little that the pages outside the room need.

import { $, count, el, fill } from "./dom.js";
import * as outbox from "./outbox.js";

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-sends]") && target.files.length) {
    for (const file of target.webkitdirectory ? target.files : [])
      target.form.append(el("input", { type: "hidden", name: "path", value: file.webkitRelativePath }));
    target.form.classList.add("sending");
    target.form.submit();
  } else if (target.matches("[data-submits]"))
    target.form.requestSubmit($(target.dataset.submits || "button", target.form));
  else if (target.matches("[data-ticks]"))
    for (const box of document.getElementsByName(target.dataset.ticks)) box.checked = target.checked;
  else if (target.matches("[data-fills]") && target.value) {
    target.form.elements[target.dataset.fills].value = target.value;
    if (target.form.method === "get") target.form.requestSubmit();
  }
});

// Coming back must not find the last upload's files still chosen.
addEventListener("pageshow", () => {
  for (const form of document.querySelectorAll("form.sending")) {
    form.reset();
    form.classList.remove("sending");
    for (const path of form.querySelectorAll("[name=path]")) path.remove();
  }
});

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

document.addEventListener("click", async ({ target }) => {
  if (!target.matches("[data-copy]")) return;
  const field = $("input", target.parentElement);
  field.select();
  if (navigator.clipboard) {
    await navigator.clipboard.writeText(field.value);
    target.textContent = "Copied";
  }
});

/** Edits left behind by a room that was closed too soon are sent from whatever page opens next. */
async function flush() {
  await outbox.send().catch(() => setTimeout(flush, 3000));
  const left = [...outbox.waiting(), ...outbox.refused().map((entry) => entry.edit)];
  const link = left.length && el("a", { href: `/documents/${left[0].document}/` }, "Open the document");
  fill(
    $("#unsaved"),
    link && el("p", { class: "message error" }, `Not saved yet: ${count(left.length, "edit")}. `, link),
  );
}

if (document.body.dataset.user) flush();

// The little that the pages outside the room need.

import { $, count, el, fill } from "./dom.js";
import * as outbox from "./outbox.js";

document.addEventListener("change", ({ target }) => {
  if (target.matches(".drop input[type=file]") && target.files.length) {
    target.form.classList.add("sending");
    target.form.submit();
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

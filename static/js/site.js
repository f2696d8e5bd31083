// The little that the pages outside the room need.

import "./forms.js";
import { $ } from "./dom.js";
import { sendUnsaved } from "./unsaved.js";

document.addEventListener("click", async ({ target }) => {
  if (!target.matches("[data-copy]")) return;
  const field = $("input", target.parentElement);
  field.select();
  if (navigator.clipboard) {
    await navigator.clipboard.writeText(field.value);
    target.textContent = "Copied";
  }
});

if (document.body.dataset.user) sendUnsaved();

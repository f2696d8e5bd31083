// A button with data-copy copies the field beside it.

import { findAs, targetOf } from "../dom.js";

document.addEventListener("click", async (event) => {
  const button = targetOf(event);
  if (!button.matches("[data-copy]") || !button.parentElement) return;
  const field = findAs(HTMLInputElement, "input", button.parentElement);
  field.select();
  // A page that is served over plain HTTP has no clipboard, and the person copies the selection.
  if (!navigator.clipboard) return;
  await navigator.clipboard.writeText(field.value);
  button.textContent = "Copied";
});

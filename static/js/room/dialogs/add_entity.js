// The dialog that adds an entity to the knowledge base, and links the name under the cursor to it.

import { post } from "../../api.js";
import { $, onSubmit } from "../../dom.js";
import { setLink } from "../actions/mentions.js";
import { entities } from "../state/entities.js";
import { page } from "../state/page.js";

const dialog = $("#add-entity");
const form = $("form", dialog);
let entityType;

/** What was typed is its name, or else its id or address. */
export function openAddEntity(typed, type) {
  const isId = /^Q\d+$|\//.test(typed);
  entityType = type;
  form.reset();
  form.elements[isId ? "id" : "name"].value = typed;
  $(".error-text", form).textContent = "";
  dialog.showModal();
}

onSubmit(form, async () => {
  try {
    const fields = Object.fromEntries(new FormData(form));
    const added = await post(`projects/${page.project}/entities/`, { ...fields, type: entityType });
    entities.set(added.id, added);
    dialog.close();
    setLink(added.id);
  } catch (error) {
    $(".error-text", form).textContent = `Not added. ${error.message}`;
  }
});

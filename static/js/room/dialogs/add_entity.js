// The dialog that adds an entity to the knowledge base, and links the name under the cursor to it.

import { messageOf, post } from "../../api.js";
import { find, findAs, onSubmit } from "../../dom.js";
import { setLink } from "../actions/mentions.js";
import { entities } from "../state/entities.js";
import { page } from "../state/page.js";

const WIKIDATA_ID = /^Q\d+$/;

const dialog = findAs(HTMLDialogElement, "#add-entity");
const form = findAs(HTMLFormElement, "form", dialog);
const errorText = find(".error-text", form);
let entityType = "";

/**
 * @param {string} typed Its name, or else its id or address.
 * @param {string} type
 */
export function openAddEntity(typed, type) {
  entityType = type;
  form.reset();
  const isIdOrAddress = WIKIDATA_ID.test(typed) || typed.includes("/");
  const fieldName = isIdOrAddress ? "id" : "name";
  findAs(HTMLInputElement, `[name=${fieldName}]`, form).value = typed;
  errorText.textContent = "";
  dialog.showModal();
}

onSubmit(form, async () => {
  try {
    const fields = Object.fromEntries(new FormData(form));
    /** @type {Candidate} */
    const entity = await post(`projects/${page.project}/entities/`, { ...fields, type: entityType });
    entities.set(entity.id, entity);
    dialog.close();
    setLink(entity.id);
  } catch (error) {
    errorText.textContent = `Not added. ${messageOf(error)}`;
  }
});

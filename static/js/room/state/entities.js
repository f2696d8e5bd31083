// How a link is written. Different entities often have the same name.

import { isNil } from "../../edits/mentions.js";
import { entities } from "./page.js";

/** Short, for a name's tag. */
export function linkLabel(link) {
  const name = entities[link]?.name;
  if (isNil(link)) return name ? `NIL · ${name}` : "NIL";
  return name ?? link ?? "";
}

/** What tells an entity from its namesakes: its id and its description. */
export function linkDetails(link) {
  if (!entities[link]) return "";
  const description = entities[link].description ?? "";
  const isIdInDescription = description.includes(`(${link})`);
  return [!isIdInDescription && link, description].filter(Boolean).join(", ");
}

export function fullLinkLabel(link) {
  const details = linkDetails(link);
  return details ? `${linkLabel(link)} · ${details}` : linkLabel(link);
}

// How a mention's type is shown.

import { isNominal } from "../../edits/mentions.js";
import { page } from "../state/page.js";

/** The stylesheets have the classes t0 to t8. */
const COLOUR_COUNT = 9;

/**
 * The class that gives an element a type's colour.
 * @param {string} type
 */
export function typeClass(type) {
  const position = Math.max(0, page.types.indexOf(type));
  return `t${position % COLOUR_COUNT}`;
}

/**
 * "PER", or "PER nominal".
 * @param {Mention} mention
 */
export function typeLabel(mention) {
  return isNominal(mention) ? `${mention.type} nominal` : mention.type;
}

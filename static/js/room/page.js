// What the server put in the page, and the signal that something must be redrawn.

import { $ } from "../dom.js";

export const page = JSON.parse($("#room-data").textContent);
export const isAdjudicating = page.is_adjudicating;
export const isReadOnly = page.of !== null && !isAdjudicating;
/** As an edit names the layer, and as a request does. */
export const layerKind = isAdjudicating ? "adjudicated" : "own";
export const ofLayer = page.of === null ? {} : { of: page.of };

/** A name and a description for each link that has been met. */
export const entities = {};

const listeners = [];
export const onChange = (listener) => listeners.push(listener);
export const changed = () => listeners.forEach((listener) => listener());

let toastTimer;
export function toast(message) {
  const node = $("#toast");
  node.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (node.textContent = ""), 3500);
}

export const typeClass = (type) => `t${Math.max(0, page.types.indexOf(type)) % 9}`;
export const isNil = (link) => Boolean(link?.startsWith("NIL"));

export function linkLabel(link) {
  const name = entities[link]?.name;
  if (isNil(link)) return name ? `NIL · ${name}` : "NIL";
  return name ?? link ?? "";
}

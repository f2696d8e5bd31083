// What the server put in the page, and the signal that something must be redrawn.

import { $ } from "../../dom.js";

export const page = JSON.parse($("#room-data").textContent);
export const isAdjudicating = page.is_adjudicating;
export const isReadOnly = page.of !== null && !isAdjudicating;
/** As an edit names the layer, and as a request does. */
export const layerKind = isAdjudicating ? "adjudicated" : "own";
export const ofLayer = page.of === null ? {} : { of: page.of };
/** How often the knowledge base had been changed when the page was loaded. Its ids are of that knowledge base. */
export const loadedKbSwitches = page.kb_switches;

/** A name and a description for each link that has been met. */
export const entities = {};

const listeners = [];
export const onChange = (listener) => listeners.push(listener);
export const changed = () => listeners.forEach((listener) => listener());

const MIN_TOAST_MS = 3500;
const TOAST_MS_PER_CHARACTER = 60;
let toastTimer;

export function toast(message) {
  const node = $("#toast");
  node.textContent = message;
  clearTimeout(toastTimer);
  const readingTime = Math.max(MIN_TOAST_MS, TOAST_MS_PER_CHARACTER * message.length);
  toastTimer = setTimeout(() => (node.textContent = ""), readingTime);
}

export const typeClass = (type) => `t${Math.max(0, page.types.indexOf(type)) % 9}`;

// What the server put in the page. sync.js keeps its versions, its types and keys, and the engine's status up to date.

import { find } from "../../dom.js";

/** @type {RoomPage} */
export const page = JSON.parse(find("#room-data").textContent);

export const isAdjudicating = page.is_adjudicating;
export const isReadOnly = page.of !== null && !isAdjudicating;

/** @type {LayerKind} How an edit names the layer. */
export const layerKind = isAdjudicating ? "adjudicated" : "own";

/** @type {{of?: string}} How any other request names it. */
export const layerQuery = page.of === null ? {} : { of: page.of };

/** How often the knowledge base had been changed when the page was loaded. Its ids are of that knowledge base. */
export const loadedKbSwitches = page.kb_switches;

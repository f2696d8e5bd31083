// "Apply everywhere": a preview of a name's other occurrences, then one edit for all that are ticked.

import { get, messageOf } from "../../api.js";
import { el, fill, find, findAs, onSubmit, targetOf } from "../../dom.js";
import { isSameValue, makeMention } from "../../edits/mentions.js";
import { REJECTED } from "../../edits/slots.js";
import { count } from "../../wording.js";
import { commit, isInThisDocument, quoted } from "../actions/commit.js";
import { requireName } from "../actions/mentions.js";
import { lineNode } from "../draw/words.js";
import { fullLinkLabel } from "../state/entities.js";
import { layer } from "../state/layer.js";
import { layerQuery, page } from "../state/page.js";
import { sync } from "../sync.js";
import { toast } from "../toast.js";

const dialog = findAs(HTMLDialogElement, "#everywhere");
const form = findAs(HTMLFormElement, "form", dialog);
const note = find("#everywhere-note");
const list = find("#everywhere-lines");

/** @type {Name} The name that is being applied. */
let source;
/** @type {Occurrence[]} Those that are not like it yet. */
let places = [];
let hasFailed = false;
/** Counts the requests, so that the answer to an earlier one is dropped. */
let latestRequest = 0;
let loading = Promise.resolve();

export function openEverywhere() {
  const name = requireName();
  if (!name) return;
  source = name;
  const link = fullLinkLabel(name.value.link);
  const description = link ? `${name.value.type}, ${link}` : name.value.type;
  find("#everywhere-name").textContent = `${quoted(name)} as ${description}`;
  dialog.showModal();
  load();
}

function load() {
  note.textContent = "Looking…";
  fill(list);
  places = [];
  hasFailed = false;
  latestRequest += 1;
  loading = loadPlaces(latestRequest);
}

/** @param {number} request */
async function loadPlaces(request) {
  try {
    const occurrences = await fetchOccurrences();
    if (request !== latestRequest) return;
    places = occurrences.filter((occurrence) => !isSameValue(occurrence.value, source.value));
    const alikeCount = occurrences.length - places.length;
    const ending = alikeCount > 0 ? `; ${alikeCount} already like this` : "";
    note.textContent = `${count(places.length, "other place")} to tag${ending}.`;
  } catch (error) {
    if (request !== latestRequest) return;
    hasFailed = true;
    note.textContent = messageOf(error);
  }
  fill(list, places.map(placeNode));
  drawCount();
}

/** @returns {Promise<Occurrence[]>} */
async function fetchOccurrences() {
  const everywhere = new FormData(form).get("scope") === "all";
  await sync(); // the server must know the latest edits to say what each place holds
  const query = { start: source.start, end: source.end, everywhere, ...layerQuery };
  return get(`documents/${page.document}/occurrences/`, query);
}

/**
 * @param {Occurrence} place
 * @param {number} position
 */
function placeNode(place, position) {
  const caution = cautionAbout(place);
  const box = el("input", { type: "checkbox", name: "place", value: position, checked: !caution });
  const sentence = `sentence ${place.sentence + 1}`;
  const where = place.document === page.document ? sentence : `${place.name}, ${sentence}`;
  const remark = el("small", {}, where, el("b", {}, caution));
  return el("li", {}, el("label", {}, box, lineNode(place), remark));
}

/**
 * Why a place starts unticked, or "" if it does not.
 * @param {Occurrence} place
 */
function cautionAbout(place) {
  const held = place.value;
  const applied = source.value;
  if (held === REJECTED) return place.in_other_name ? "Touches another name" : "You rejected this one";
  if (held) {
    if (held.type !== applied.type) return `You tagged this ${held.type}`;
    if (held.link && held.link !== applied.link) return "You linked this differently";
    if (held.mention_type !== applied.mention_type) return "You marked this differently";
    if (held.translation && held.translation !== applied.translation) return "You translated this differently";
  }
  if (place.in_other_name) return "Touches another name";
  if (place.status === "skipped") return "In a skipped sentence";
  return place.sure ? "" : "May be another word";
}

function tickedPlaces() {
  const positions = new FormData(form).getAll("place");
  return positions.map((position) => places[Number(position)]);
}

function drawCount() {
  find("#everywhere-apply").textContent = `Apply to ${count(tickedPlaces().length, "place")}`;
}

function applyToTicked() {
  const after = makeMention({ ...source.value, origin: "applied" });
  /** @type {Change[]} */
  const changes = tickedPlaces().map((place) => ({
    document: place.document,
    slot: place.slot,
    before: place.value,
    after,
  }));
  if (source.suggestion) changes.unshift(layer.changeTo(source.slot, source.value));
  const sourceSlot = source.slot;
  dialog.close();
  commit(`Apply ${quoted(source)} everywhere`, changes, { onSaved: (madeChanges) => report(madeChanges, sourceSlot) });
}

/**
 * @param {Change[]} madeChanges
 * @param {Slot} sourceSlot
 */
function report(madeChanges, sourceSlot) {
  const otherPlaces = madeChanges.filter((change) => change.slot !== sourceSlot || !isInThisDocument(change));
  if (otherPlaces.length > 0) toast(`Applied to ${count(otherPlaces.length, "place")}. U takes it all back.`);
}

form.addEventListener("change", (event) => {
  if (targetOf(event).matches("[name=scope]")) load();
  else drawCount();
});

onSubmit(form, async () => {
  if (hasFailed) {
    load();
    return;
  }
  const request = latestRequest;
  await loading;
  if (dialog.open && request === latestRequest && !hasFailed) applyToTicked();
});

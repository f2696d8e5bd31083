// The gestures that change a layer. Each is one edit, painted at once and then sent.

import { spanSlot } from "../../edits/slots.js";
import { contains } from "../../edits/spans.js";
import { outbox } from "../../user.js";
import { shortened } from "../../wording.js";
import * as cursor from "../state/cursor.js";
import * as disputes from "../state/disputes.js";
import { fullLinkLabel } from "../state/entities.js";
import { layer } from "../state/layer.js";
import * as names from "../state/names.js";
import { changed, isAdjudicating, isReadOnly, layerKind, loadedKbSwitches, page, toast } from "../state/page.js";
import * as text from "../state/text.js";
import { sync, whenSaved } from "../sync.js";

const MAX_LABEL_CHARACTERS = 100;
const PLACES = ["GPE", "LOC", "FAC"];
const NEW_NAME = { mention_type: "NAM", translation: "", link: null, origin: "manual", model: null };

export const change = (slot, after) => ({ slot, before: layer.slots.get(slot) ?? null, after });

/** Whatever tells of an edit's success belongs in `onSaved`, which gets the changes that it really made. */
export function commit(label, changes, { action = "do", onSaved } = {}) {
  if (isReadOnly) return toast(`This is ${page.of}'s work. You can only look.`);
  if (changes.length) {
    const editId = outbox.add({
      document: page.document,
      layer: layerKind,
      kb_switches: loadedKbSwitches,
      type_renames: page.type_renames,
      action,
      label: shortened(label, MAX_LABEL_CHARACTERS),
      changes,
    });
    if (onSaved) whenSaved(editId, onSaved);
  }
  changed();
  sync(isAdjudicating);
}

const said = (span) => `“${text.spell(span, "sounds")}”`;

/** A suggestion that the person has changed is no longer the engine's alone. */
const edited = (name, fields) => ({
  ...name.value,
  ...(name.value.origin === "suggested" && { origin: "corrected" }),
  ...fields,
});

/** Run an action on the name under the cursor. */
export function withName(action) {
  const { name } = cursor.target();
  if (name) action(name);
  else toast("First make this a name: press its type's number.");
}

/** The label is what comes before the name's sound, and `labelEnd` what follows it. */
export function update(name, fields, label, labelEnd = "") {
  const isSame = Object.entries(fields).every(([field, value]) => name.value[field] === value);
  if (isSame && !name.suggestion) return;
  cursor.put(name.start, name.slot);
  commit(`${label} ${said(name)}${labelEnd}`, [change(name.slot, isSame ? name.value : edited(name, fields))]);
}

export function setType(type) {
  const target = cursor.target();
  const { name } = target;
  if (name) {
    // A link that was only suggested, and for another kind of thing, must not be confirmed along the way.
    const isKin = type === name.value.type || [type, name.value.type].every((one) => PLACES.includes(one));
    return update(name, name.suggestion && !isKin ? { type, link: null } : { type }, `${type} for`);
  }
  const slot = spanSlot(target);
  // Marking part of a suggestion with its own type corrects it. With another type, it is a nested name.
  const replaced = names.all.filter(
    (other) => other.suggestion && other.value.type === type && contains(other, target),
  );
  cursor.put(target.start, slot);
  const value = { ...NEW_NAME, type, translation: target.hint?.translation ?? "" };
  commit(`${type} for ${said(target)}`, [
    change(slot, value),
    ...replaced.map((other) => change(other.slot, "rejected")),
  ]);
}

export const accept = () => withName((name) => update(name, {}, "Accept"));

export function setLink(link) {
  const destination = fullLinkLabel(link) || "nothing";
  withName((name) => update(name, { link }, "Link", ` to ${destination}`));
}

export const toggleNominal = () =>
  withName((name) =>
    update(name, { mention_type: name.value.mention_type === "NOM" ? "NAM" : "NOM" }, "Name or nominal for"),
  );

export function reject() {
  const { name, hint } = cursor.target();
  const dispute = !name && disputes.at(cursor.sentence(), cursor.cell());
  const refusal = (slot) => change(slot, "rejected");
  if (dispute) return commit(`Not a name: ${said(dispute)}`, disputes.slotsOf(dispute).map(refusal));
  if (!name && !hint) return toast("There is no name here to remove.");
  commit(`Not a name: ${said(name ?? hint)}`, [refusal(spanSlot(name ?? hint))]);
}

/** `edge` is "left" or "right", as on the screen. */
export const moveEdge = (edge, outward, byLetter) =>
  withName((name) => {
    const side = (edge === "left") !== text.sentences[cursor.sentence()].rtl ? "start" : "end";
    const offset = text.nextEdge(name[side], side, outward === (side === "end") ? 1 : -1, byLetter);
    const span = { start: name.start, end: name.end, [side]: offset };
    if (offset === undefined || span.start >= span.end)
      return toast(outward ? "The text ends here." : "It cannot get shorter. Hold Shift to trim by a letter.");
    const slot = spanSlot(span);
    if (layer.slots.get(slot)?.type) return toast("Another name already has exactly those words.");
    cursor.put(span.start, slot);
    // The old span stays rejected if it was suggested, or the suggestion would come back.
    commit(`Resize ${said(name)}`, [
      change(name.slot, names.isSuggested(name) ? "rejected" : null),
      change(slot, edited(name, {})),
    ]);
  });

function review(index, status, accepted = []) {
  const isSame = layer.status(index) === status && !disputes.inSentence(index).changed;
  const changes = isSame ? [] : [...accepted, change(`sentence:${index}`, status)];
  disputes.inSentence(index).changed = false;
  const next = cursor.firstUnreviewed(index);
  if (next !== undefined && next !== index) cursor.enter(next);
  else toast("Every sentence is reviewed. Shift+Enter finishes the document.");
  commit(`Sentence ${index + 1} ${status}`, changes);
}

/** Accepts exactly the suggestions that are on the screen. */
export const acceptance = (index) =>
  names.shown[index].names.filter((name) => name.suggestion).map((name) => change(name.slot, name.value));

/** A skipped sentence hides its suggestions, so it is reopened to be looked at first. */
export function markDone(index = cursor.sentence()) {
  if (layer.status(index) === "skipped") return reopen(index);
  const tied = disputes.open(index).find((dispute) => dispute.waits);
  if (!tied) return review(index, "done", acceptance(index));
  cursor.moveTo(tied.start, disputes.slotsOf(tied)[0]);
  toast("Settle this first: Shift and a row’s number takes that answer, and X says that it is no name.");
}

export const reopen = (index) => commit(`Reopen sentence ${index + 1}`, [change(`sentence:${index}`, null)]);

export const skip = (index = cursor.sentence()) =>
  layer.status(index) === "skipped" ? reopen(index) : review(index, "skipped");

// The gestures that change a layer. Each is one edit, painted at once and then sent.

import * as outbox from "../outbox.js";
import * as cursor from "./cursor.js";
import * as disputes from "./disputes.js";
import * as layer from "./layer.js";
import * as names from "./names.js";
import { changed, isAdjudicating, isReadOnly, layerKind, page, toast } from "./page.js";
import { sync } from "./sync.js";
import * as text from "./text.js";

const PLACES = ["GPE", "LOC", "FAC"];
const NEW_NAME = { mention_type: "NAM", translation: "", link: null, origin: "manual", model: null };

export const change = (slot, after) => ({ slot, before: layer.slots.get(slot) ?? null, after });

export function commit(label, changes, action = "do") {
  if (isReadOnly) return toast(`This is ${page.of}'s work. You can only look.`);
  if (changes.length)
    outbox.add({
      document: page.document,
      layer: layerKind,
      action,
      label: [...label].slice(0, 100).join(""),
      changes,
    });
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

export function update(name, fields, label) {
  const isSame = Object.entries(fields).every(([field, value]) => name.value[field] === value);
  if (isSame && !name.suggestion) return;
  cursor.put(name.start, name.slot);
  commit(`${label} ${said(name)}`, [change(name.slot, isSame ? name.value : edited(name, fields))]);
}

export function setType(type) {
  const target = cursor.target();
  const { name } = target;
  if (name) {
    // A link that was only suggested, and for another kind of thing, must not be confirmed along the way.
    const isKin = type === name.value.type || [type, name.value.type].every((one) => PLACES.includes(one));
    return update(name, name.suggestion && !isKin ? { type, link: null } : { type }, `${type} for`);
  }
  const slot = layer.slotOf(target);
  // Marking part of a suggestion with its own type corrects it. With another type, it is a nested name.
  const replaced = names.all.filter(
    (other) => other.suggestion && other.value.type === type && names.contains(other, target),
  );
  cursor.put(target.start, slot);
  const value = { ...NEW_NAME, type, translation: target.hint?.translation ?? "" };
  commit(`${type} for ${said(target)}`, [
    change(slot, value),
    ...replaced.map((other) => change(other.slot, "rejected")),
  ]);
}

export const accept = () => withName((name) => update(name, {}, "Accept"));
export const setLink = (link) => withName((name) => update(name, { link }, "Link for"));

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
  commit(`Not a name: ${said(name ?? hint)}`, [refusal(layer.slotOf(name ?? hint))]);
}

/** `edge` is "left" or "right", as on the screen. */
export const moveEdge = (edge, outward, byLetter) =>
  withName((name) => {
    const side = (edge === "left") !== text.sentences[cursor.sentence()].rtl ? "start" : "end";
    const offset = text.nextEdge(name[side], side, outward === (side === "end") ? 1 : -1, byLetter);
    const span = { start: name.start, end: name.end, [side]: offset };
    if (offset === undefined || span.start >= span.end)
      return toast(outward ? "The text ends here." : "It cannot get shorter. Hold Shift to trim by a letter.");
    const slot = layer.slotOf(span);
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

export function markDone(index = cursor.sentence()) {
  const tied = disputes.open(index).find((dispute) => dispute.waits);
  if (!tied) return review(index, "done", acceptance(index));
  cursor.moveTo(tied.start, disputes.slotsOf(tied)[0]);
  toast("Settle this first: Shift and a row’s number takes that answer, and X says that it is no name.");
}

export const reopen = (index) => commit(`Reopen sentence ${index + 1}`, [change(`sentence:${index}`, null)]);

export const skip = (index = cursor.sentence()) =>
  layer.status(index) === "skipped" ? reopen(index) : review(index, "skipped");

export function reverse(action) {
  const edit = layer.reversible()[action];
  if (!edit) return toast(`Nothing to ${action}.`);
  const changes = edit.changes.map((one) => ({ ...one, before: one.after, after: one.before })).reverse();
  const here = changes.filter((one) => (one.document ?? page.document) === page.document);
  const { slot } = here.find((one) => one.after?.type) ?? here.at(-1) ?? {};
  if (slot)
    cursor.put(slot.startsWith("span:") ? layer.spanOf(slot).start : text.sentences[slot.split(":")[1]].start, slot);
  toast(`${action === "undo" ? "Undone" : "Redone"}: ${edit.label}`);
  commit(edit.label, changes, action);
}

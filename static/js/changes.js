// Comparing the changes of an edit. Slots and edits are described in annotator/services/slots.py.

const MENTION_FIELDS = ["type", "mention_type", "translation", "link"];

/** Whether two values of a slot say the same. Where a mention came from does not count. */
export function isSameValue(first, second) {
  const areMentions = first?.type && second?.type;
  if (!areMentions) return first === second;
  return MENTION_FIELDS.every((field) => first[field] === second[field]);
}

export const makesDifference = (change) => !isSameValue(change.before, change.after);

export const isReversal = (edit) => edit.action === "undo" || edit.action === "redo";

export const isSpanSlot = (slot) => slot.startsWith("span:");

export function spanOf(slot) {
  const [start, end] = slot.slice("span:".length).split("-").map(Number);
  return { start, end };
}

export const overlap = (first, second) => first.start < second.end && second.start < first.end;

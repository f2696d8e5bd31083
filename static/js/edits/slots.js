// The only code that builds or parses the names of slots. A layer is a set of slots, each empty or with one value:
//
//     span:12-19    a mention, or "rejected"
//     sentence:3    "done" or "skipped"
//     question:3    a note for the lead

/** What a span's slot holds when the person has said that it is no name. */
export const REJECTED = "rejected";

/** @type {(span: Span) => Slot} */
export const spanSlot = ({ start, end }) => `span:${start}-${end}`;

/** @type {(sentence: number) => Slot} */
export const sentenceSlot = (sentence) => `sentence:${sentence}`;

/** @type {(sentence: number) => Slot} */
export const questionSlot = (sentence) => `question:${sentence}`;

/** @param {Slot} slot */
export const isSpanSlot = (slot) => slot.startsWith("span:");

/** @param {Slot} slot */
export const isSentenceSlot = (slot) => slot.startsWith("sentence:");

/**
 * @param {Slot} slot A span's.
 * @returns {Span}
 */
export function spanOf(slot) {
  const [start, end] = numbersOf(slot);
  return { start, end };
}

/** @param {Slot} slot A sentence's or a question's. */
export function sentenceOf(slot) {
  return numbersOf(slot)[0];
}

/** @param {Slot} slot */
function numbersOf(slot) {
  const [, numbers] = slot.split(":");
  return numbers.split("-").map(Number);
}

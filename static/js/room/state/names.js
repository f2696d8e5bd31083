// What is on show in each sentence: the layer's mentions, and the suggestions and hints that they leave open.

import { isMention, makeMention } from "../../edits/mentions.js";
import { isSpanSlot, spanOf, spanSlot } from "../../edits/slots.js";
import { contains, overlap } from "../../edits/spans.js";
import { layer } from "./layer.js";
import * as suggestions from "./suggestions.js";
import * as text from "./text.js";

/** @type {ShownSentence[]} A sentence's names are in reading order, and one comes before those nested in it. */
export let shown = [];
/** @type {Name[]} The whole document's, in the same order. */
export let all = [];

export function refresh() {
  shown = text.sentences.map(() => ({ names: [], hints: [], rejected: [] }));
  addVerdicts();
  for (const [index, sentence] of shown.entries()) {
    if (!layer.status(index)) addSuggestions(sentence, index);
    sentence.names.sort((first, second) => first.start - second.start || second.end - first.end);
  }
  // A name that runs over two sentences is in both.
  all = [...new Set(shown.flatMap((sentence) => sentence.names))];
}

/** Put the layer's mentions and rejections in their sentences. */
function addVerdicts() {
  for (const [slot, value] of layer.slots) {
    if (!isSpanSlot(slot)) continue;
    const span = spanOf(slot);
    const name = isMention(value) && { ...span, slot, value };
    for (const { index } of text.sentencesOf(span)) {
      if (name) shown[index].names.push(name);
      else shown[index].rejected.push(span);
    }
  }
}

/**
 * @param {ShownSentence} sentence It has only the layer's verdicts so far.
 * @param {number} index
 */
function addSuggestions(sentence, index) {
  const suggested = suggestions.inSentence(index);
  const openSuggestions = suggested.names.filter((suggestion) => isOpen(suggestion, sentence.names, suggested.names));
  sentence.names.push(...openSuggestions.map(suggestedName));

  const takenSpans = [...sentence.names, ...sentence.rejected];
  sentence.hints = suggested.hints.filter((hint) => !takenSpans.some((span) => overlap(span, hint)));
}

/**
 * A mention settles the suggestions that it touches, except one around it or one nested in it by the engine.
 * @param {Suggestion} suggestion
 * @param {Span[]} mentions
 * @param {Suggestion[]} allSuggestions
 */
function isOpen(suggestion, mentions, allSuggestions) {
  if (layer.slots.has(spanSlot(suggestion))) return false;
  if (suggestion.agreed) return true;
  const isNested = allSuggestions.some((other) => other !== suggestion && contains(other, suggestion));
  const touchedMentions = mentions.filter((mention) => overlap(mention, suggestion));
  return touchedMentions.every((mention) => {
    if (contains(suggestion, mention)) return true;
    return isNested && contains(mention, suggestion);
  });
}

/**
 * @param {Suggestion} suggestion
 * @returns {Name}
 */
function suggestedName(suggestion) {
  const value = makeMention({ ...suggestion, origin: suggestion.origin ?? "suggested" });
  return { start: suggestion.start, end: suggestion.end, slot: spanSlot(suggestion), value, suggestion };
}

/**
 * Whether it waits for the person's verdict. What the annotators agree on does not.
 * @param {Name} name
 */
export function isUnconfirmed(name) {
  return name.suggestion !== undefined && !name.suggestion.agreed;
}

/** @param {number} index A sentence's. */
export function cells(index) {
  return text.cells(text.sentences[index], shown[index].names);
}

/**
 * The cell that has this offset, or else the next one, or else the last.
 * @param {number} offset
 */
export function cellAt(offset) {
  const sentenceCells = cells(text.tokenAt(offset).sentence);
  return sentenceCells.find((cell) => cell.end > offset) ?? sentenceCells[sentenceCells.length - 1];
}

// What is on show in each sentence: the person's mentions, and the suggestions and hints that they leave open.

import { isSpanSlot, spanOf, spanSlot } from "../../edits/slots.js";
import { contains, overlap } from "../../edits/spans.js";
import { layer } from "./layer.js";
import { entities, isAdjudicating } from "./page.js";
import * as text from "./text.js";

/** For each sentence, the engine's {names, hints}; null until there are any. */
let proposed = null;
let heldBack = null;

/** For each sentence: {names, hints, rejected}. A name is {start, end, slot, value, suggestion}. */
export let shown = [];
export let all = [];

/** New suggestions never change the sentence that the person is looking at: it gets them when they leave it. */
export function loadSuggestions(suggestions, current) {
  if (!suggestions) return;
  Object.assign(entities, suggestions.entities);
  const fresh = text.sentences.map(() => ({ names: [], hints: [] }));
  for (const kind of ["names", "hints"]) {
    for (const found of suggestions[kind]) fresh[text.tokenAt(found.start).sentence][kind].push(found);
  }
  heldBack = proposed && !isAdjudicating && { sentence: current, found: fresh[current] };
  if (heldBack) fresh[current] = proposed[current];
  proposed = fresh;
}

export const isSuggested = (span) =>
  proposed?.[text.tokenAt(span.start).sentence].names.some((found) => spanSlot(found) === spanSlot(span));

export function refresh(current) {
  if (heldBack && heldBack.sentence !== current) {
    proposed[heldBack.sentence] = heldBack.found;
    heldBack = null;
  }
  shown = text.sentences.map(() => ({ names: [], hints: [], rejected: [] }));
  const place = (name, kind = "names") => {
    for (let i = text.tokenAt(name.start).sentence; text.sentences[i]?.start < name.end; i++) shown[i][kind].push(name);
  };
  for (const [slot, value] of layer.slots) {
    if (isSpanSlot(slot)) place({ ...spanOf(slot), slot, value }, value === "rejected" ? "rejected" : "names");
  }
  shown.forEach((own, i) => {
    if (!proposed || layer.status(i)) return;
    const mentions = [...own.names];
    own.names.push(...proposed[i].names.filter((found) => isOpen(found, mentions, proposed[i].names)).map(asName));
    own.hints = proposed[i].hints.filter(
      (hint) => ![...own.names, ...own.rejected].some((other) => overlap(other, hint)),
    );
  });
  for (const own of shown) own.names.sort((a, b) => a.start - b.start || b.end - a.end);
  all = [...new Set(shown.flatMap((own) => own.names))];
}

/** A mention settles the suggestions that it touches, except one around it or one nested in it by the engine. */
function isOpen(found, mentions, others) {
  if (layer.slots.has(spanSlot(found))) return false;
  if (found.agreed) return true;
  const isNested = others.some((other) => other !== found && contains(other, found));
  return mentions.every((m) => !overlap(m, found) || contains(found, m) || (isNested && contains(m, found)));
}

export function asName(found) {
  const { start, end, type, mention_type, translation, link, model, origin = "suggested" } = found;
  const value = { type, mention_type, translation, link, model, origin };
  return { start, end, slot: spanSlot(found), value, suggestion: found };
}

/** A sentence's words, cut wherever a name starts or ends inside one. */
export function cells(sentence) {
  const edges = new Set(shown[sentence].names.flatMap((name) => [name.start, name.end]));
  return text.sentences[sentence].tokens.flatMap((token) => {
    const inner = token.word.cuts.slice(1, -1).map((cut) => token.start + cut);
    const cuts = [token.start, ...inner.filter((cut) => edges.has(cut)), token.end];
    return cuts.slice(1).map((end, i) => ({ start: cuts[i], end, token }));
  });
}

export function cellAt(offset) {
  const own = cells(text.tokenAt(offset).sentence);
  return own.find((cell) => cell.end > offset) ?? own.at(-1);
}

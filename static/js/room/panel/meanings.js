// What the words under the cursor mean, and how that is known.

import { el, fill, find } from "../../dom.js";
import { glossNode } from "../draw/words.js";
import * as text from "../state/text.js";

const MAX_WORDS = 6;
const MAX_GLOSSES_OF_SINGLE_WORD = 5;
const MAX_GLOSSES_AMONG_WORDS = 2;

const IMPERSONAL_SOURCES = {
  lexicon: "lexicon",
  inflected: "guess from its stem",
  sound: "guess from its sound",
  related: "words used like it",
};

/** @param {Span} target */
export function drawMeanings(target) {
  const tokens = text.tokensIn(target).slice(0, MAX_WORDS);
  const hasSeveralWords = tokens.length > 1;
  const maxGlosses = hasSeveralWords ? MAX_GLOSSES_AMONG_WORDS : MAX_GLOSSES_OF_SINGLE_WORD;
  const rows = [];
  for (const token of tokens) {
    for (const [position, { meaning, source }] of meaningsOf(token, maxGlosses).entries()) {
      const sound = position === 0 ? token.word.sounds.join("") : "";
      rows.push(el("li", {}, hasSeveralWords && el("b", {}, sound), meaning, el("small", {}, source)));
    }
  }
  fill(find("#meanings"), rows);
}

/**
 * @param {Token} token
 * @param {number} maxGlosses
 */
function meaningsOf({ word, phrase }, maxGlosses) {
  const glosses = word.glosses.map((gloss) => ({ meaning: glossNode(gloss), source: sourceOf(gloss) }));
  if (phrase?.startsHere) glosses.unshift({ meaning: glossNode(phrase.gloss), source: "of the phrase" });

  const meanings = glosses.slice(0, maxGlosses);
  if (word.designator) {
    const { kind, type, author } = word.designator;
    const meaning = el("span", { class: "gloss team" }, `comes ${kind} a ${type} name`);
    meanings.push({ meaning, source: `by ${author}` });
  }
  if (meanings.length === 0) meanings.push({ meaning: glossNode(null), source: "no gloss yet" });
  return meanings;
}

/** @param {Gloss} gloss */
function sourceOf([, kind, source]) {
  return kind === "team" ? `by ${source}` : IMPERSONAL_SOURCES[kind];
}

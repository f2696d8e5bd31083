// Looks words up across the corpus, for the panel and for the Find dialog.

import { get } from "../api.js";
import { count, firstCharacters } from "../wording.js";
import { page } from "./state/page.js";
import * as text from "./state/text.js";

/** The server reads no more of a query than this. */
export const MAX_QUERY_CHARACTERS = 300;
const MAX_QUERY_WORDS = 8;

/**
 * @param {string} query
 * @param {number} limit Of lines.
 * @returns {Promise<Concordance>}
 */
export function searchCorpus(query, limit) {
  const q = firstCharacters(query, MAX_QUERY_CHARACTERS);
  return get(`projects/${page.project}/concordance/`, { q, limit, blind: page.is_blind });
}

/**
 * A word is looked up by its stem, so that its other forms are found too.
 * @param {Span} span
 */
export function corpusQueryFor(span) {
  const tokens = text.tokensIn(span).slice(0, MAX_QUERY_WORDS);
  const stems = tokens.map(({ word }) => word.letters.slice(...text.stemOf(word)).join(""));
  return stems.join(" ");
}

/** @param {Concordance} concordance */
export function totalLabel(concordance) {
  const sentences = count(concordance.total, "sentence");
  return concordance.has_more ? `over ${sentences}` : sentences;
}

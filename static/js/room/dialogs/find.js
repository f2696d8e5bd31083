// The dialog that searches the whole corpus.

import { messageOf } from "../../api.js";
import { el, fill, find, findAs } from "../../dom.js";
import { count } from "../../wording.js";
import { corpusQueryFor, searchCorpus, totalLabel } from "../concordance.js";
import { lineNode } from "../draw/words.js";
import * as cursor from "../state/cursor.js";

const MAX_LINES = 50;
const TYPING_PAUSE_MS = 200;

const dialog = findAs(HTMLDialogElement, "#find");
const field = findAs(HTMLInputElement, "#find-query");
let timer = 0;

export function openFind() {
  field.value = corpusQueryFor(cursor.target());
  dialog.showModal();
  field.select();
  showResults();
}

async function showResults() {
  const query = field.value.trim();
  const { summary, lines } = await resultsFor(query);
  if (query !== field.value.trim()) return;
  find("#find-count").textContent = summary;
  fill(find("#find-lines"), lines.map(resultNode));
}

/** @param {string} query */
async function resultsFor(query) {
  if (!query) return { summary: count(0, "sentence"), lines: [] };
  try {
    const concordance = await searchCorpus(query, MAX_LINES);
    const { total, lines } = concordance;
    const ending = total > lines.length ? `, of which the first ${lines.length} are shown` : "";
    return { summary: totalLabel(concordance) + ending, lines };
  } catch (error) {
    return { summary: messageOf(error), lines: [] };
  }
}

/** @param {ConcordanceLine} line */
function resultNode(line) {
  const sentenceNumber = line.sentence + 1;
  const href = `/documents/${line.document}/#${sentenceNumber}`;
  const source = el("a", { href, target: "_blank" }, `${line.name}, sentence ${sentenceNumber}`);
  return el("li", {}, lineNode(line), source);
}

field.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(showResults, TYPING_PAUSE_MS);
});

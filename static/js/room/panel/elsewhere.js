// The concordance: a few lines in the panel, and a search over the whole corpus.

import { get } from "../../api.js";
import { $, el, fill } from "../../dom.js";
import { count } from "../../wording.js";
import { glossNode, lineNode } from "../draw/words.js";
import * as cursor from "../state/cursor.js";
import { page } from "../state/page.js";
import * as text from "../state/text.js";

const PANEL_LINES = 3;
let panelTimer, searchTimer, panelQuery;

const search = (q, limit) =>
  get(`projects/${page.project}/concordance/`, { q: q.slice(0, 300), limit, blind: page.is_blind });

const sentences = (found) => `${found.has_more ? "over " : ""}${count(found.total, "sentence")}`;

/** A word is looked up by its stem, so that its other forms are found too. */
function queryFor(span) {
  const tokens = text.tokensIn(span).slice(0, 8);
  return tokens.map(({ word }) => word.letters.slice(...(word.stem ?? [0])).join("")).join(" ");
}

function briefNode({ words }) {
  const first = words.findIndex((word) => word.hit);
  const near = words.slice(Math.max(0, first - 1), first + 3);
  const sounds = near.flatMap((word) => [word.hit ? el("mark", {}, word.roman) : word.roman, " "]);
  const meanings = near
    .filter((word) => word.gloss && word.gloss[1] !== "related")
    .flatMap((word, i) => [i > 0 && " · ", glossNode(word.gloss)]);
  return el("li", {}, el("span", {}, "… ", sounds, "…"), el("small", {}, meanings));
}

export function showElsewhere(target) {
  const query = queryFor(target);
  if (panelQuery === query + text.version) return;
  const asked = (panelQuery = query + text.version);
  clearTimeout(panelTimer);
  fill($("#elsewhere"));
  $("#uses").textContent = "";
  panelTimer = setTimeout(async () => {
    const found = await search(query, PANEL_LINES + 1).catch(() => null);
    if (!found || asked !== panelQuery) return;
    const others = found.lines.filter((line) => line.document !== page.document || line.sentence !== cursor.sentence());
    $("#uses").textContent = others.length ? sentences(found) : "nowhere else";
    fill($("#elsewhere"), others.slice(0, PANEL_LINES).map(briefNode));
  }, 200);
}

async function runSearch() {
  const query = $("#find-query").value.trim();
  const found = query ? await search(query, 50).catch((error) => error) : { total: 0, lines: [] };
  if (query !== $("#find-query").value.trim()) return;
  const shown = found.total > found.lines?.length ? `, of which the first ${found.lines.length} are shown` : "";
  $("#find-count").textContent = found.message ?? sentences(found) + shown;
  const source = (line) =>
    el(
      "a",
      { href: `/documents/${line.document}/#${line.sentence + 1}`, target: "_blank" },
      `${line.name}, sentence ${line.sentence + 1}`,
    );
  fill(
    $("#find-lines"),
    (found.lines ?? []).map((line) => el("li", {}, lineNode(line), source(line))),
  );
}

export function openFind() {
  $("#find-query").value = queryFor(cursor.target());
  $("#find").showModal();
  $("#find-query").select();
  runSearch();
}

$("#find-query").addEventListener("input", () => {
  clearTimeout(searchTimer);
  searchTimer = setTimeout(runSearch, 200);
});

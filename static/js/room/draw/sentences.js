// Draws the sentences. Only those whose content has changed are drawn again.

import { $, classes, el, fill } from "../../dom.js";
import { spanSlot } from "../../edits/slots.js";
import { overlap } from "../../edits/spans.js";
import { GLOSS_SIGNS } from "../constants.js";
import * as cursor from "../state/cursor.js";
import * as disputes from "../state/disputes.js";
import { linkLabel } from "../state/entities.js";
import { layer } from "../state/layer.js";
import * as names from "../state/names.js";
import { isReadOnly, page } from "../state/page.js";
import * as progress from "../state/progress.js";
import * as text from "../state/text.js";
import { legendNode, rowsNode } from "./rows.js";
import { typeClass } from "./types.js";

const AT_ONCE = 12;
const drawn = [];
let latest;
let marked = [];
let lastPlace = "";

export function glossNode([meaning, kind, source]) {
  const title = kind === "team" ? `${meaning} (by ${source})` : meaning;
  return el("span", { class: `gloss ${kind}`, dir: "ltr", title }, (GLOSS_SIGNS[kind] ?? "") + meaning);
}

function cellNode(cell, hints) {
  const { word, phrase } = cell.token;
  const [first, last] = text.letterRange(cell.token, cell);
  const [stemStart, stemEnd] = (word.stem ?? [first, last]).map((edge) => Math.min(Math.max(edge, first), last));
  const sounds = (from, to) => word.sounds.slice(from, to).join("");
  // Of a word that is cut in pieces, the gloss goes under the piece that has the middle of the stem.
  const middle = word.stem ? (word.stem[0] + word.stem[1] - 1) / 2 : (word.letters.length - 1) / 2;
  const isMain = first <= middle && middle < last;
  const gloss = isMain && word.glosses[0] ? glossNode(word.glosses[0]) : el("span", { class: "gloss" });
  const pointer = isMain && word.designator;
  const isHinted = hints.some((hint) => overlap(hint, cell));
  const script = word.letters.slice(first, last).join("");
  // Punctuation takes its sentence's direction, so that brackets face the right way.
  const isWord = /[\p{L}\p{N}]/u.test(script);
  return el(
    "span",
    { class: classes("word", isHinted && "hint"), "data-start": cell.start },
    el("span", { class: "script", lang: page.html_lang, dir: isWord && "auto" }, script),
    el(
      "span",
      { class: "roman", dir: isWord && "ltr" },
      sounds(first, stemStart),
      el("b", {}, sounds(stemStart, stemEnd)),
      sounds(stemEnd, last),
    ),
    gloss,
    rowsNode(cell),
    pointer &&
      el("span", { class: `designator ${typeClass(pointer.type)}`, dir: "ltr" }, `${pointer.kind} ${pointer.type}`),
    phrase &&
      el("span", { class: "phrase" }, phrase.startsHere && cell.start === cell.token.start && glossNode(phrase.gloss)),
  );
}

function tagNode({ value, suggestion }) {
  const type = value.mention_type === "NOM" ? `${value.type} nominal` : value.type;
  const link = linkLabel(value.link);
  const words = [link, !link.endsWith(value.translation) && value.translation].filter(Boolean);
  return el(
    "span",
    { class: "tag", dir: "ltr" },
    suggestion && !suggestion.agreed && el("span", { class: "visually-hidden" }, "Suggested "),
    el("b", {}, type),
    " ",
    words.join(" · "),
    !value.link && el("i", {}, words.length ? " · no link" : "no link"),
  );
}

/** Boxes within boxes. A name that runs out of another's box goes on in a second box of its own. */
function boxes(cells, own, hints) {
  const nodes = [];
  for (let i = 0; i < cells.length;) {
    const name = own.find((one) => overlap(one, cells[i]));
    if (!name) {
      nodes.push(cellNode(cells[i++], hints));
      continue;
    }
    const inside = cells.slice(i).filter((cell) => overlap(name, cell));
    const kind = classes(
      "name",
      typeClass(name.value.type),
      name.suggestion && !name.suggestion.agreed ? "suggested" : "confirmed",
    );
    const words = el(
      "span",
      { class: "words" },
      boxes(
        inside,
        own.filter((other) => other !== name),
        hints,
      ),
    );
    nodes.push(el("span", { class: kind, "data-slot": name.slot }, words, tagNode(name)));
    i += inside.length;
  }
  return nodes;
}

function gutter(index, status, question) {
  const button = (action, label, isOn) =>
    el("button", {
      "data-sentence": action,
      title: label,
      "aria-label": `${label}: sentence ${index + 1}`,
      "aria-pressed": String(isOn),
      tabindex: -1,
      disabled: isReadOnly,
    });
  return el(
    "div",
    { class: "gutter" },
    el("span", { class: "number" }, String(index + 1)),
    button("done", "Done", status === "done"),
    button("skip", "Skip", status === "skipped"),
    button("ask", "Note for the lead", Boolean(question)),
  );
}

function drawSentence(node, sentence, status, question) {
  const own = names.shown[sentence.index].names;
  const hints = [...names.shown[sentence.index].hints, ...disputes.open(sentence.index)];
  const answer = layer.answers[sentence.index];
  node.dataset.status = status ?? (progress.needsReview(sentence.index) ? "unreviewed" : "agreed");
  fill(
    node,
    gutter(sentence.index, status, question),
    el(
      "div",
      { class: "body" },
      el(
        "div",
        { class: "words", dir: sentence.rtl ? "rtl" : "ltr" },
        legendNode(),
        boxes(names.cells(sentence.index), own, hints),
      ),
      disputes.inSentence(sentence.index).changed &&
        el(
          "p",
          { class: "aside changed" },
          "An annotator has changed this sentence since it was adjudicated. Look again, and press Enter.",
        ),
      sentence.translation &&
        el(
          "p",
          { class: classes("translation", sentence.sharesTranslation && "shared") },
          text.translatedBy && el("span", { class: "badge", title: text.translatedBy }, "machine"),
          sentence.translation,
        ),
      status === "skipped" && el("p", { class: "aside" }, "Skipped: left out of training and export."),
      question &&
        el(
          "p",
          { class: "aside question" },
          el("b", {}, "Note: "),
          question,
          answer && [el("b", {}, " Lead: "), answer],
        ),
    ),
  );
}

/** Returns whether the sentence had to be drawn. */
function update(list, sentence) {
  const { index } = sentence;
  const [status, question] = [layer.status(index), layer.slots.get(`question:${index}`)];
  const { names: own, hints } = names.shown[index];
  const content = own.map((name) => [name.slot, name.value, !name.suggestion, linkLabel(name.value.link)]);
  const facts = [text.version, status, question, layer.answers[index], content, hints.map(spanSlot)];
  if (disputes.people.length) facts.push(disputes.people, disputes.inSentence(index), disputes.open(index).length);
  const signature = JSON.stringify(facts);
  if (drawn[index] === signature) return false;
  drawn[index] = signature;
  drawSentence(list.children[index], sentence, status, question);
  return true;
}

/** The sentences around the cursor are drawn at once. The rest follow a few at a time, between key presses. */
export function draw() {
  const list = $("#sentences");
  for (let i = list.childElementCount; i < text.sentences.length; i++) {
    list.append(el("li", { class: "sentence", "data-index": i }));
  }
  const here = cursor.sentence();
  const nearest = text.sentences.toSorted((a, b) => Math.abs(a.index - here) - Math.abs(b.index - here));
  for (const sentence of nearest.splice(0, AT_ONCE)) update(list, sentence);
  drawCursor(list);

  const request = (latest = {});
  const later = () => requestAnimationFrame(() => setTimeout(drawMore));
  function drawMore() {
    if (request !== latest) return;
    for (let done = 0; nearest.length && done < AT_ONCE;) done += update(list, nearest.shift());
    if (nearest.length) later();
  }
  later();
}

function drawCursor(list) {
  for (const [node, mark] of marked) node.classList.remove(mark);
  const target = cursor.target();
  const current = list.children[cursor.sentence()];
  const word = $(`[data-start="${cursor.cell().start}"]`, current);
  marked = [
    [current, "current"],
    [word, "cursor"],
  ];
  for (const index of new Set(text.tokensIn(target).map((token) => token.sentence))) {
    const within = (selector) => [...list.children[index].querySelectorAll(selector)];
    const isIn = (node) => target.start <= node.dataset.start && node.dataset.start < target.end;
    if (target.name) marked.push(...within(`[data-slot="${target.name.slot}"]`).map((node) => [node, "active"]));
    else
      marked.push(
        ...within(".word")
          .filter(isIn)
          .map((node) => [node, target.isSelection ? "selected" : "active"]),
      );
  }
  for (const [node, mark] of marked) node.classList.add(mark);
  // Only a move scrolls: news from the server must not pull the page from under a person who is reading ahead.
  const place = `${word.dataset.start} ${target.start} ${target.end}`;
  if (place !== lastPlace && !list.classList.contains("pointing")) {
    if (current.offsetHeight < 0.6 * innerHeight) current.scrollIntoView({ block: "nearest" });
    word.scrollIntoView({ block: "nearest" });
  }
  lastPlace = place;
}

// The annotators' rows, stacked under each word for an adjudicator.

import { classes, el } from "../../dom.js";
import { overlap } from "../../edits/spans.js";
import * as disputes from "../state/disputes.js";
import { fullLinkLabel } from "../state/entities.js";
import { typeClass } from "./types.js";

/** Where people differ only over the link, its id is all that tells their rows apart. */
function barLabel(name, sentence) {
  const isLinkDispute = (dispute) =>
    dispute.about === "link" && dispute.start === name.start && dispute.end === name.end;
  if (disputes.inSentence(sentence).disputes.some(isLinkDispute)) return name.link ?? "no link";
  return name.type + (name.mention_type === "NOM" ? " nom" : "");
}

function bar(row, cell) {
  if (!row) return el("span", { class: "vote abstains" });
  const here = row.filter((name) => overlap(name, cell));
  const starting = here.filter((name) => name.start >= cell.start);
  const label = starting.map((name) => barLabel(name, cell.token.sentence)).join("·");
  const title = here.map((name) => `${name.type} ${fullLinkLabel(name.link)}`).join("; ");
  const goesOn = here.some((name) => name.end > cell.end);
  return el(
    "span",
    { class: classes("vote", here.length && typeClass(here.at(-1).type), goesOn && "on"), title: title || null },
    label,
  );
}

export const rowsNode = (cell) =>
  disputes.people.length &&
  el(
    "span",
    { class: "votes" },
    disputes.inSentence(cell.token.sentence).rows.map((row) => bar(row, cell)),
  );

/** Whose row is whose, at the start of a sentence. */
export const legendNode = () =>
  disputes.people.length &&
  el(
    "span",
    { class: "legend", dir: "ltr" },
    disputes.people.map((name, i) => el("span", { title: name }, `${i + 1} ${name.replace(/ \(imported\)$/, "")}`)),
  );

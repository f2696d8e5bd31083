// The annotators' answers to the dispute under the cursor.

import { el, fill, find } from "../../dom.js";
import { takeAnswer } from "../actions/adjudication.js";
import { typeLabel } from "../draw/types.js";
import * as cursor from "../state/cursor.js";
import * as disputes from "../state/disputes.js";
import { linkDetails, linkLabel } from "../state/entities.js";
import { layer } from "../state/layer.js";
import * as text from "../state/text.js";

const QUESTIONS = { span: "Is it a name, and where are its edges?", type: "Which type?", link: "Which link?" };
/** Shift with a digit takes a row. */
const ROWS_WITH_KEYS = 9;

let drawnSignature = "";

export function drawAnswers() {
  const dispute = cursor.dispute();
  const summary = dispute ? summaryOf(dispute) : "";
  const signature = JSON.stringify([dispute, summary]);
  if (signature === drawnSignature) return;
  drawnSignature = signature;

  find("#dispute").hidden = !dispute;
  if (!dispute) return;
  find("#dispute p").textContent = summary;
  fill(find("#dispute ul"), dispute.answers.map(answerNode));
}

/** @param {Dispute} dispute */
function summaryOf(dispute) {
  if (layer.status(cursor.sentence()) === "skipped") return "This sentence is skipped.";
  if (!disputes.open(cursor.sentence()).includes(dispute)) return "You have settled this.";
  const vote = dispute.is_decided ? "The vote’s answer is shown; Enter accepts it." : "The vote is tied.";
  return `${QUESTIONS[dispute.about]} ${vote}`;
}

/**
 * @param {Answer} answer
 * @param {number} row
 */
function answerNode(answer, row) {
  const key = row < ROWS_WITH_KEYS && el("kbd", {}, `⇧${row + 1}`);
  const person = el("small", {}, disputes.people[row]);
  const description = el("span", {}, el("b", {}, answerLabel(answer)), linkDetailNodes(answer), person);
  const button = el("button", { class: "answer", disabled: !answer, click: () => takeAnswer(row) }, key, description);
  return el("li", {}, button);
}

/** @param {Answer} answer */
function answerLabel(answer) {
  if (!answer) return "skipped or not done";
  if (answer.length === 0) return "no name";
  const labels = answer.map((name) => `${text.sound(name)}: ${typeLabel(name)} ${linkLabel(name.link)}`.trim());
  return labels.join("; ");
}

/**
 * Rival links often have one name.
 * @param {Answer} answer
 */
function linkDetailNodes(answer) {
  if (!answer) return [];
  const details = answer.map((name) => linkDetails(name.link)).filter(Boolean);
  return details.map((detail) => el("span", { class: "link-details" }, detail));
}

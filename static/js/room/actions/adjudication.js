// An adjudicator's own gestures, and the panel's list of the annotators' answers.

import { $, el, fill } from "../../dom.js";
import { count } from "../../wording.js";
import * as cursor from "../state/cursor.js";
import * as disputes from "../state/disputes.js";
import { linkDetails, linkLabel } from "../state/entities.js";
import { layer } from "../state/layer.js";
import * as names from "../state/names.js";
import { toast } from "../state/page.js";
import * as text from "../state/text.js";
import { acceptance, change, commit } from "./mentions.js";

const ABOUT = { span: "Is it a name, and where are its edges?", type: "Which type?", link: "Which link?" };
const here = () => disputes.at(cursor.sentence(), cursor.cell());

export function nextDispute() {
  const all = text.sentences.flatMap(({ index }) => disputes.open(index));
  const next =
    all[all.indexOf(here()) + 1 || all.findIndex((dispute) => dispute.start > cursor.cell().start)] ?? all[0];
  if (next) cursor.moveTo(next.start, disputes.slotsOf(next)[0]);
  else toast("No open dispute is left.");
}

/** Take one annotator's answer to the dispute under the cursor, and go on to the sentence's next. */
export function take(row) {
  const dispute = here();
  const answer = dispute?.answers[row];
  if (!dispute) return toast("There is no dispute here. H goes to the next.");
  if (!answer) return toast(`${disputes.people[row] ?? "That row"} has not done this sentence.`);
  const chosen = new Map(answer.map(names.asName).map((name) => [name.slot, name.value]));
  const next = disputes.open(cursor.sentence()).find((other) => other !== dispute);
  cursor.put((next ?? answer[0] ?? dispute).start, next ? disputes.slotsOf(next)[0] : [...chosen.keys()][0]);
  const changes = disputes.slotsOf(dispute).map((slot) => change(slot, chosen.get(slot) ?? "rejected"));
  commit(`${disputes.people[row]}’s answer for “${text.spell(dispute, "sounds")}”`, changes);
}

/** Mark done every sentence that the vote settles. One undo takes it back. */
export function acceptVote() {
  const isSettled = (index) => !layer.status(index) && disputes.open(index).every((dispute) => dispute.is_decided);
  const settled = disputes.left().filter(({ index }) => isSettled(index));
  const waiting = disputes.left().filter((sentence) => !settled.includes(sentence));
  if (waiting.length) cursor.enter(waiting[0].index);
  if (!settled.length) toast(`The vote settles no sentence. Left for you: ${waiting.length}.`);
  const changes = settled.flatMap(({ index }) => [...acceptance(index), change(`sentence:${index}`, "done")]);
  const onePerSlot = new Map(changes.map((one) => [one.slot, one]));
  commit("Accept the vote", [...onePerSlot.values()], { onSaved: reportVote });
}

function reportVote(madeChanges) {
  const settled = madeChanges.filter(({ slot }) => slot.startsWith("sentence:"));
  toast(`The vote settles ${count(settled.length, "sentence")}. Left for you: ${disputes.left().length}.`);
}

function said(answer) {
  if (!answer) return "skipped or not done";
  const told = (name) =>
    `${text.spell(name, "sounds")}: ${name.type}${name.mention_type === "NOM" ? " nominal" : ""} ${linkLabel(name.link)}`.trim();
  return answer.map(told).join("; ") || "no name";
}

/** Rival links often have one name. */
function linkDetailNodes(answer) {
  const details = (answer ?? []).map((name) => linkDetails(name.link));
  return details.filter(Boolean).map((detail) => el("span", { class: "link-details" }, detail));
}

function standing(dispute, isOpen) {
  if (layer.status(cursor.sentence()) === "skipped") return "This sentence is skipped.";
  if (!isOpen) return "You have settled this.";
  const vote = dispute.is_decided ? "The vote’s answer is shown; Enter accepts it." : "The vote is tied.";
  return `${ABOUT[dispute.about]} ${vote}`;
}

let last = "";

export function drawAnswers() {
  const dispute = here();
  const isOpen = disputes.open(cursor.sentence()).includes(dispute);
  const summary = dispute && standing(dispute, isOpen);
  if (last === (last = JSON.stringify([dispute, summary]))) return;
  $("#dispute").hidden = !dispute;
  if (!dispute) return;
  $("#dispute p").textContent = summary;
  const row = (answer, i) =>
    el(
      "li",
      {},
      el(
        "button",
        { class: "answer", disabled: !answer && "", click: () => take(i) },
        i < 9 && el("kbd", {}, `⇧${i + 1}`),
        el("span", {}, el("b", {}, said(answer)), linkDetailNodes(answer), el("small", {}, disputes.people[i])),
      ),
    );
  fill($("#dispute ul"), dispute.answers.map(row));
}

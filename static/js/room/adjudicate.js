// An adjudicator's own gestures, and the panel's list of the annotators' answers.

import { $, count, el, fill } from "../dom.js";
import { acceptance, change, commit } from "./actions.js";
import * as cursor from "./cursor.js";
import * as disputes from "./disputes.js";
import * as layer from "./layer.js";
import * as names from "./names.js";
import { linkLabel, toast } from "./page.js";
import * as text from "./text.js";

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
  toast(`The vote settles ${count(settled.length, "sentence")}. Left for you: ${waiting.length}.`);
  const changes = settled.flatMap(({ index }) => [...acceptance(index), change(`sentence:${index}`, "done")]);
  commit("Accept the vote", [...new Map(changes.map((one) => [one.slot, one])).values()]);
}

function said(answer) {
  if (!answer) return "skipped or not done";
  const told = (name) =>
    `${text.spell(name, "sounds")}: ${name.type}${name.mention_type === "NOM" ? " nominal" : ""} ${linkLabel(name.link)}`.trim();
  return answer.map(told).join("; ") || "no name";
}

let last = "";

export function drawAnswers() {
  const dispute = here();
  const isOpen = disputes.open(cursor.sentence()).includes(dispute);
  if (last === (last = JSON.stringify([dispute, isOpen]))) return;
  $("#dispute").hidden = !dispute;
  if (!dispute) return;
  const vote = dispute.is_decided ? "The vote’s answer is shown; Enter accepts it." : "The vote is tied.";
  $("#dispute p").textContent = isOpen ? `${ABOUT[dispute.about]} ${vote}` : "You have settled this.";
  const row = (answer, i) =>
    el(
      "li",
      {},
      el(
        "button",
        { class: "answer", disabled: !answer && "", click: () => take(i) },
        i < 9 && el("kbd", {}, `⇧${i + 1}`),
        el("span", {}, el("b", {}, said(answer)), el("small", {}, disputes.people[i])),
      ),
    );
  fill($("#dispute ul"), dispute.answers.map(row));
}

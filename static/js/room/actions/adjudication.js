// The gestures that only an adjudicator has.

import { makeMention } from "../../edits/mentions.js";
import { isSentenceSlot, REJECTED, spanSlot } from "../../edits/slots.js";
import { count } from "../../wording.js";
import * as cursor from "../state/cursor.js";
import * as disputes from "../state/disputes.js";
import { layer } from "../state/layer.js";
import * as progress from "../state/progress.js";
import { toast } from "../toast.js";
import { commit, quoted } from "./commit.js";
import { changesForDone } from "./sentences.js";

/**
 * Take one annotator's answer to the dispute under the cursor, and go on to the sentence's next.
 * @param {number} row
 */
export function takeAnswer(row) {
  const dispute = cursor.dispute();
  if (!dispute) {
    toast("There is no dispute here. H goes to the next.");
    return;
  }
  const answer = dispute.answers[row];
  if (!answer) {
    toast(`${disputes.people[row] ?? "That row"} has not done this sentence.`);
    return;
  }

  const nextDispute = disputes.open(cursor.sentence()).find((other) => other !== dispute);
  if (nextDispute) cursor.putOnDispute(nextDispute);
  else if (answer.length > 0) cursor.put(answer[0].start, spanSlot(answer[0]));
  else cursor.put(dispute.start);

  const takenMentions = new Map(answer.map((name) => [spanSlot(name), makeMention(name)]));
  const changes = disputes.slotsOf(dispute).map((slot) => layer.changeTo(slot, takenMentions.get(slot) ?? REJECTED));
  commit(`${disputes.people[row]}’s answer for ${quoted(dispute)}`, changes);
}

/** Mark done every sentence that the vote settles. One undo takes it back. */
export function acceptVote() {
  const unreviewed = progress.unreviewed();
  const settled = unreviewed.filter(isSettledByVote);
  const unsettled = unreviewed.filter((index) => !isSettledByVote(index));
  if (unsettled.length > 0) cursor.enter(unsettled[0]);
  if (settled.length === 0) toast(`The vote settles no sentence. Left for you: ${unsettled.length}.`);

  const changes = settled.flatMap(changesForDone);
  const oneChangeBySlot = new Map(changes.map((change) => [change.slot, change]));
  commit("Accept the vote", [...oneChangeBySlot.values()], { onSaved: reportVote });
}

/** @param {number} index A sentence's. */
function isSettledByVote(index) {
  return !layer.status(index) && disputes.open(index).every((dispute) => dispute.is_decided);
}

/** @param {Change[]} madeChanges */
function reportVote(madeChanges) {
  const settledCount = madeChanges.filter((change) => isSentenceSlot(change.slot)).length;
  toast(`The vote settles ${count(settledCount, "sentence")}. Left for you: ${progress.unreviewed().length}.`);
}

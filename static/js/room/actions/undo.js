// Undo and redo.

import { makesDifference } from "../../edits/changes.js";
import { isSpanSlot, spanOf } from "../../edits/slots.js";
import { count } from "../../wording.js";
import * as cursor from "../state/cursor.js";
import { layer } from "../state/layer.js";
import { page, toast } from "../state/page.js";
import * as text from "../state/text.js";
import { commit } from "./mentions.js";

const PARTICIPLES = { undo: "undone", redo: "redone" };

const reversed = (change) => ({ ...change, before: change.after, after: change.before });

function moveCursorTo(changes) {
  const here = changes.filter((change) => (change.document ?? page.document) === page.document);
  const { slot } = here.find((change) => change.after?.type) ?? here.at(-1) ?? {};
  if (!slot) return;
  const place = isSpanSlot(slot) ? spanOf(slot) : text.sentences[slot.split(":")[1]];
  cursor.put(place.start, slot);
}

function outcome(action, label, wantedCount, reversedCount) {
  const participle = PARTICIPLES[action];
  const capitalized = participle[0].toUpperCase() + participle.slice(1);
  if (reversedCount === wantedCount) return `${capitalized}: ${label}`;
  if (reversedCount === 0) return `Not ${participle}: ${label}. It has been changed since, and stays as it is.`;
  const share = `${reversedCount} of ${count(wantedCount, "place")}`;
  return `${capitalized} in ${share}: ${label}. What has been changed since stays as it is.`;
}

/** `action` is "undo" or "redo". */
export function reverse(action) {
  const gesture = layer.reversible()[action];
  if (!gesture) return toast(`Nothing to ${action}.`);
  const changes = gesture.changes.filter(makesDifference).map(reversed).reverse();
  moveCursorTo(changes);
  commit(gesture.label, changes, {
    action,
    onSaved: (madeChanges) => toast(outcome(action, gesture.label, changes.length, madeChanges.length)),
  });
}

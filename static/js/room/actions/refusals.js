// The two ways to settle an edit that the server did not save.

import { isReversal, makesDifference, overriding } from "../../edits/changes.js";
import { emptied } from "../../edits/narrowing.js";
import { outbox } from "../../user.js";
import { redraw } from "../redraw.js";
import { loadedKbSwitches, page } from "../state/page.js";
import { sync } from "../sync.js";

/** @param {RefusedEntry} entry */
export function sendRefusedAgain(entry) {
  const { edit, problem } = entry;
  if (problem.status === "conflict") outbox.replace(entry, overriding(edit, problem));
  else outbox.replace(entry, edit);
  redraw();
  sync({ alsoPoll: true });
}

/**
 * A gesture that cannot be reversed is passed over, or it would block all earlier ones.
 * @param {RefusedEntry} entry
 */
export function discardRefused(entry) {
  const { edit } = entry;
  const blocksUndo = isReversal(edit) && edit.document === page.document && edit.changes.some(makesDifference);
  if (blocksUndo) outbox.replace(entry, { ...emptied(edit), kb_switches: loadedKbSwitches });
  else outbox.remove(entry);
  redraw();
  sync({ alsoPoll: true });
}

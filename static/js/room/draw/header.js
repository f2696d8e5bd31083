// The bar at the top: progress, the engine, and the truth about what is saved.

import { $, el, fill } from "../../dom.js";
import { isReversal, makesDifference } from "../../edits/changes.js";
import { emptied } from "../../edits/narrowing.js";
import { outbox } from "../../user.js";
import { count } from "../../wording.js";
import { redraw } from "../redraw.js";
import { layer } from "../state/layer.js";
import { isAdjudicating, loadedKbSwitches, page } from "../state/page.js";
import * as progress from "../state/progress.js";
import { failure, sync } from "../sync.js";

const REFUSAL_STATUSES = [401, 403, 404];
let lastProblems = "";

function saving() {
  const [waiting, refused] = [outbox.waiting().length, outbox.refused().length];
  if (waiting && failure) return ["failed", `Not saved: ${count(waiting, "edit")}`];
  if (refused) return ["failed", `Not saved: ${count(refused, "edit")}`];
  if (waiting) return ["saving", "Saving…"];
  const isOffline = failure && !REFUSAL_STATUSES.includes(failure.status);
  return isOffline ? ["saving", "Saved, but offline"] : ["saved", "Saved"];
}

function failureNode() {
  const kept = outbox.isDurable ? "Your edits wait in this browser" : "Keep this tab open: your edits wait in it";
  if ([401, 403].includes(failure.status)) {
    const link = el("a", { href: `/login/?next=${location.pathname}`, target: "_blank" }, "Sign in again");
    return el("p", { class: "message error" }, `You are signed out. ${kept}. `, link, ", and they will be sent.");
  }
  if (failure.status === 404) return el("p", { class: "message error" }, "You no longer have access to this document.");
  return el(
    "p",
    { class: "message error" },
    `${failure.status === 503 ? failure.message : "The server is not answering."} ${kept}, and are sent as soon as it is back.`,
  );
}

function sendAgain(entry) {
  const { edit, problem } = entry;
  if (problem.status !== "conflict") return outbox.replace(entry, edit);
  // Only what each slot held is taken from the server's answer. The rest goes with the edit's own `kb_switches`.
  const changes = edit.changes.map((change, position) => ({ ...change, before: problem.changes[position].before }));
  outbox.replace(entry, { ...edit, changes });
}

/** A gesture that cannot be reversed is passed over, or it would block all earlier ones. */
function discard(entry) {
  const { edit } = entry;
  const blocksUndo = isReversal(edit) && edit.document === page.document && edit.changes.some(makesDifference);
  if (blocksUndo) outbox.replace(entry, { ...emptied(edit), kb_switches: loadedKbSwitches });
  else outbox.remove(entry);
}

function refusalNode(entry) {
  const { edit, problem } = entry;
  const settleBy = (settle) => () => {
    settle(entry);
    redraw();
    sync({ alsoPoll: true });
  };
  const heading = { undo: "Not undone", redo: "Not redone" }[edit.action] ?? "Not saved";
  const isConflict = problem.status === "conflict";
  return el(
    "p",
    { class: "message error" },
    el(
      "span",
      {},
      el("b", {}, `${heading}: ${edit.label}`),
      edit.document !== page.document && " (in another document)",
      `. ${problem.message}`,
    ),
    el("button", { click: settleBy(sendAgain) }, isConflict ? "Keep mine" : "Try again"),
    el("button", { click: settleBy(discard) }, isConflict ? "Keep the other" : "Discard"),
  );
}

export function drawHeader() {
  const total = progress.toReview().length;
  const reviewed = total - progress.unreviewed().length;
  Object.assign($("#progress"), { max: total || 1, value: reviewed });
  $("#reviewed").textContent =
    `${reviewed} of ${count(total, isAdjudicating ? "disputed sentence" : "sentence")}${layer.isFinished ? ", finished" : ""}`;
  Object.assign($("#engine"), {
    textContent: page.engine.label,
    title: page.engine.detail,
    className: page.engine.warning ? "warning" : "",
  });

  const [state, words] = saving();
  Object.assign($("#saved"), { className: state, textContent: words });
  for (const [action, edit] of Object.entries(layer.reversible())) $(`[data-do=${action}]`).disabled = !edit;

  const problems = JSON.stringify([failure?.status, outbox.isDurable, outbox.refused().map((entry) => entry.key)]);
  if (problems !== lastProblems) fill($("#problems"), failure && failureNode(), outbox.refused().map(refusalNode));
  lastProblems = problems;
}

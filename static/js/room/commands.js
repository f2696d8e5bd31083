// Every command, and the keys and clicks that run it. templates/room/help.html lists them for people.

import { $, ignoreSecondClicks } from "../dom.js";
import { acceptVote, takeAnswer } from "./actions/adjudication.js";
import { acceptName, moveEdge, rejectName, setLink, setType, toggleNominal } from "./actions/mentions.js";
import * as moves from "./actions/moves.js";
import { markDone, toggleDone, toggleSkipped } from "./actions/sentences.js";
import { reverse } from "./actions/undo.js";
import { openEverywhere } from "./dialogs/everywhere.js";
import { openFind } from "./dialogs/find.js";
import { finish } from "./dialogs/finish.js";
import { openQuestion } from "./dialogs/question.js";
import { openTeach } from "./dialogs/teach.js";
import { openTour } from "./dialogs/tour.js";
import { keyOf } from "./keycodes.js";
import { focusLinkSearch } from "./panel/links.js";
import * as cursor from "./state/cursor.js";
import { isAdjudicating, page } from "./state/page.js";

const list = $("#sentences");

/** By the name that a button gives in data-do: its keys, and what it does with or without Shift. */
const COMMANDS = {
  done: [["Enter"], (shift) => (shift ? finish() : markDone(cursor.sentence()))],
  skip: [["S"], () => toggleSkipped(cursor.sentence())],
  finish: [[], finish],
  left: [["ArrowLeft"], (shift) => moves.stepWord("left", { isSelecting: shift })],
  right: [["ArrowRight"], (shift) => moves.stepWord("right", { isSelecting: shift })],
  up: [["ArrowUp"], () => moves.stepSentence(-1)],
  down: [["ArrowDown"], () => moves.stepSentence(1)],
  nextName: [["J"], () => moves.stepName(1)],
  previousName: [["K"], () => moves.stepName(-1)],
  hint: [["H"], isAdjudicating ? moves.moveToNextDispute : moves.moveToNextHint],
  vote: [isAdjudicating ? ["V"] : [], acceptVote],
  word: [["W"], moves.selectWord],
  clear: [["Escape"], moves.dropSelection],
  accept: [["Space"], acceptName],
  reject: [["X", "Delete", "Backspace"], rejectName],
  nominal: [["M"], toggleNominal],
  growLeft: [["["], (shift) => moveEdge("left", { isOutward: true, byLetter: shift })],
  growRight: [["]"], (shift) => moveEdge("right", { isOutward: true, byLetter: shift })],
  trimLeft: [[","], (shift) => moveEdge("left", { isOutward: false, byLetter: shift })],
  trimRight: [["."], (shift) => moveEdge("right", { isOutward: false, byLetter: shift })],
  link: [["L"], focusLinkSearch],
  nil: [["N"], () => setLink("NIL")],
  everywhere: [["A"], openEverywhere],
  gloss: [["G"], () => openTeach("gloss")],
  english: [["E"], () => openTeach("name")],
  designator: [["D"], () => openTeach("before")],
  find: [["F"], openFind],
  ask: [["Q"], () => openQuestion(cursor.sentence())],
  undo: [["U"], (shift) => reverse(shift ? "redo" : "undo")],
  redo: [["R"], () => reverse("redo")],
  help: [["?"], () => $("#help").showModal()],
  tour: [[], openTour],
};
/** Holding a key repeats only a move. A held Enter must not accept sentences that nobody has read. */
const REPEATS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "J", "K"];

function commandFor(event, key) {
  const isAltGr = event.getModifierState("AltGraph") || "[]".includes(event.key);
  if ((event.ctrlKey || event.metaKey || event.altKey) && !isAltGr)
    return !event.altKey && { Z: COMMANDS.undo, Y: COMMANDS.redo }[key]?.[1];
  if (isAdjudicating && event.shiftKey && /^[1-9]$/.test(key)) return () => takeAnswer(key - 1);
  const type = page.types.find((one) => page.keys[one] === key);
  return type ? () => setType(type) : Object.values(COMMANDS).find(([keys]) => keys.includes(key))?.[1];
}

document.addEventListener("keydown", (event) => {
  const key = keyOf(event);
  const isNative =
    event.target.matches("input, select") || (["Enter", "Space"].includes(key) && event.target.matches("button, a"));
  if (event.repeat && key === "Enter") event.preventDefault();
  if (event.defaultPrevented || isNative || $("dialog[open]")) return;
  const command = commandFor(event, key);
  if (!command) return;
  event.preventDefault();
  if (!event.repeat || REPEATS.includes(key)) command(event.shiftKey);
});

const SENTENCE_BUTTONS = {
  done: toggleDone,
  skip: toggleSkipped,
  ask: openQuestion,
};

/** The buttons that people press several times in a row, and that stay where they are. */
const STEPPING_BUTTONS =
  "#edges button, #tour-next, [data-do=undo], [data-do=redo], [data-do=nextName], [data-do=hint]";
ignoreSecondClicks((target) => target.closest("button, [role=option]") && !target.closest(STEPPING_BUTTONS));

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  const { do: name, type, sentence, close } = button?.dataset ?? {};
  const byLetter = $("#by-letter").checked && button?.closest("#edges");
  if (name) COMMANDS[name][1](Boolean(byLetter));
  else if (type) setType(type);
  else if (sentence) SENTENCE_BUTTONS[sentence](Number(button.closest(".sentence").dataset.index));
  else if (close !== undefined) button.closest("dialog").close();
  // After a click, the keys go back to the text.
  if (event.detail && !$("dialog[open]") && !event.target.matches("#link-search") && name !== "link")
    list.focus({ preventScroll: true });
});

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("close", () => $("dialog[open]") || list.focus({ preventScroll: true }));
}

// Where the person is: on a word, on a name, or on a selection of words.

import { spanSlot } from "../../edits/slots.js";
import { overlap } from "../../edits/spans.js";
import * as disputes from "./disputes.js";
import * as names from "./names.js";
import { changed, toast } from "./page.js";
import * as text from "./text.js";

let at = 0;
/** The other end of a selection, or null. */
let anchor = null;
/** The slot of the name that was picked among several on this word. */
let picked = null;

export const sentence = () => text.tokenAt(at).sentence;

/** What a key acts on: {start, end, name, hint, isSelection}. */
export function target() {
  const cell = names.cellAt(at);
  const own = names.shown[sentence()];
  if (anchor !== null) {
    const other = names.cellAt(anchor);
    const span = { start: Math.min(cell.start, other.start), end: Math.max(cell.end, other.end) };
    return { ...span, name: own.names.find((name) => name.slot === spanSlot(span)), isSelection: true };
  }
  const here = own.names.filter((name) => overlap(name, cell));
  const name = here.find((name) => name.slot === picked) ?? here.at(-1);
  const hint = name ? undefined : own.hints.find((hint) => overlap(hint, cell));
  const { start, end } = name ?? hint ?? cell;
  return { start, end, name, hint };
}

export const cell = () => names.cellAt(at);

/** Move without redrawing, for an edit that is about to. */
export function put(offset, slot = null) {
  [at, anchor, picked] = [offset, null, slot];
}

export function moveTo(offset, slot = null) {
  put(offset, slot);
  changed();
}

export function selectTo(offset) {
  anchor ??= at;
  at = offset;
  changed();
}

export const selectWord = () => selectTo(at);
export const clear = () => moveTo(at);

/** `toRight` is as on the screen, so it runs backward through a right-to-left sentence. */
export function step(toRight, extend) {
  const here = cell();
  const forward = toRight !== text.sentences[sentence()].rtl;
  const beside = text.tokens[here.token.index + (forward ? 1 : -1)];
  const inside = forward ? here.end < here.token.end && here.end : here.start > here.token.start && here.start - 1;
  const offset = inside === false ? beside && (forward ? beside.start : beside.end - 1) : inside;
  if (offset !== undefined) (extend ? selectTo : moveTo)(offset);
}

/** Put the cursor on the first thing to check in a sentence. */
export function enter(index) {
  const { names: own, hints } = names.shown[index];
  const open = disputes.open(index).map((dispute) => ({ ...dispute, slot: disputes.slotsOf(dispute)[0] }));
  const first = (open.length ? open : [...own, ...hints])
    .filter((item) => item.start >= text.sentences[index].start)
    .sort((a, b) => a.start - b.start)[0];
  put(first?.start ?? text.sentences[index].start, first?.slot);
}

export function stepSentence(by) {
  if (!text.sentences[sentence() + by]) return;
  enter(sentence() + by);
  changed();
}

export function firstUnreviewed(after = -1) {
  const open = disputes.left();
  return (open.find(({ index }) => index > after) ?? open[0])?.index;
}

export function stepName(by) {
  const { name } = target();
  const beyond = by > 0 ? names.all.find((other) => other.start > at) : names.all.findLast((other) => other.start < at);
  const next = name ? names.all[names.all.indexOf(name) + by] : beyond;
  if (next) moveTo(next.start, next.slot);
}

export function nextHint() {
  const hints = names.shown.flatMap((own) => own.hints);
  const next = hints.find((hint) => hint.start > at) ?? hints[0];
  if (next) moveTo(next.start);
  else toast("No likely missed names are left.");
}

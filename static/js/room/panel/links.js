// Linking the name under the cursor: its candidates, and search in the knowledge base.

import { get } from "../../api.js";
import { $, classes, el, fill } from "../../dom.js";
import { isNil } from "../../edits/mentions.js";
import { requireName, setLink } from "../actions/mentions.js";
import { openAddEntity } from "../dialogs/add_entity.js";
import { digitOf, keyOf } from "../keycodes.js";
import { entities, linkLabel } from "../state/entities.js";
import { layerQuery, page } from "../state/page.js";

/** A digit picks a row, unless typing goes on within this time: "10 Downing Street" is a search. */
const PICK_PAUSE_MS = 1000;
/** The commands that often follow a pick, and never a name's first digit. They need not wait for the pause. */
const KEYS_AFTER_PICK = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "J", "K", "H", "A", "L", "U"];

const field = $("#link-search");
let name, options, latestRequest;
/** Settles when the list on show is the one for the current name and query. */
let loading = Promise.resolve();
let fetched = [];
/** "loading", "loaded" or "failed". */
let listState = "loading";
let note = "";
/** The row that Enter takes, or null. */
let highlighted = null;
/** {row, timer} while the field holds only a digit that may be a row's number. */
let pick = null;

const identityOf = (one) => one && `${one.slot} ${one.value.type} ${one.value.translation}`;
const query = () => (pick ? "" : field.value.trim());

function listOptions() {
  const { link } = name.value;
  const isListed = fetched.some((option) => option.id === link) || query();
  const needsRow = link && !isListed && (entities.get(link) || !isNil(link));
  const listed = needsRow ? [{ id: link, name: link, ...entities.get(link) }, ...fetched] : [...fetched];
  const hasCluster = listed.some((option) => isNil(option.id));
  listed.push({
    id: hasCluster ? "NIL+" : "NIL",
    name: "Not in the knowledge base",
    description: hasCluster ? "And none of these: start a new NIL cluster" : "NIL",
    key: hasCluster ? "" : "N",
  });
  if (query()) listed.push({ adds: true, name: "Add it to the knowledge base…", description: "For the whole team" });
  if (link) listed.push({ id: null, name: "No link for now", description: "Leave it undecided" });
  return listed;
}

function optionNode(option, row) {
  const isTyping = document.activeElement === field;
  const isNumbered = isTyping && !query() && listState !== "failed";
  const hasNamesake = options.some((other) => other !== option && other.name === option.name);
  const details = [option.type, hasNamesake && option.id, option.description].filter(Boolean).join(" · ");
  return el(
    "li",
    {
      role: "option",
      id: `link-${row}`,
      class: classes(isTyping && row === (pick?.row ?? highlighted) && "chosen"),
      "aria-selected": String(option.id === name.value.link && option.id !== null),
      click: () => choose(option),
    },
    el("kbd", {}, isNumbered ? String(row + 1) : option.key),
    el(
      "span",
      {},
      el("b", {}, entities.get(option.id) ? linkLabel(option.id) : option.name),
      el("small", { title: details }, details),
    ),
    option.probability >= 0.005 && el("small", {}, `${Math.min(99, Math.round(100 * option.probability))}%`),
  );
}

function drawOptions() {
  options = listOptions();
  fill($("#link-options"), options.map(optionNode));
  if (highlighted === null) field.removeAttribute("aria-activedescendant");
  else field.setAttribute("aria-activedescendant", `link-${highlighted}`);
  $("#link-note").textContent = note;
}

function fetchOptions(typed) {
  const { start, end, value } = name;
  if (typed) {
    const search = { q: [...typed].slice(0, 300).join(""), type: value.type, blind: page.is_blind };
    return get(`projects/${page.project}/entities/`, search);
  }
  const place = { start, end, type: value.type, translation: value.translation };
  return get(`documents/${page.document}/candidates/`, { ...place, ...layerQuery });
}

function load() {
  const typed = query();
  const request = (latestRequest = {});
  listState = "loading";
  loading = (async () => {
    await new Promise((resolve) => setTimeout(resolve, typed ? 120 : 40)); // the cursor may be only passing
    if (request !== latestRequest) return;
    const answer = await fetchOptions(typed).catch((error) => error);
    if (request !== latestRequest) return;
    if (answer instanceof Error) {
      listState = "failed";
      fetched = [];
      note = answer.message;
    } else {
      listState = "loaded";
      fetched = answer;
      note = typed && !fetched.length ? "Nothing found." : "";
    }
    for (const option of fetched) entities.set(option.id, option);
    // With a note in place of results, the first row is NIL, and neither a typo nor an outage says that.
    highlighted = note ? null : 0;
    drawOptions();
  })();
}

export function showLinks(shown) {
  const isAnotherName = identityOf(shown) !== identityOf(name);
  name = shown;
  if (isAnotherName) {
    cancelPick();
    field.value = "";
    fetched = [];
    note = "";
    latestRequest = null;
    highlighted = null;
  }
  if (!name) return;
  drawOptions();
  if (isAnotherName) load();
}

function choose(option) {
  const typed = query();
  if (pick) field.value = "";
  cancelPick();
  field.blur();
  if (option.adds) openAddEntity(typed, name.value.type);
  else setLink(option.id);
}

function startPick(row) {
  pick = { row, timer: setTimeout(finishPick, PICK_PAUSE_MS) };
}

function cancelPick() {
  clearTimeout(pick?.timer);
  pick = null;
}

const pickedOption = () => (pick && listState === "loaded" ? options[pick.row] : undefined);

/** Resolves to whether a row was taken. A digit that numbers no row is searched for. */
async function finishPick() {
  const started = pick;
  if (listState === "loading") await loading;
  if (pick !== started) return false;
  const option = pickedOption();
  if (option) {
    choose(option);
    return true;
  }
  cancelPick();
  load();
  return false;
}

async function finishPickThenRun(event) {
  event.preventDefault();
  const { key, code, shiftKey } = event;
  if (await finishPick())
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, code, shiftKey, bubbles: true }));
}

async function chooseHighlighted() {
  if (listState === "failed" && highlighted === null) load();
  const request = latestRequest;
  await loading;
  if (request === latestRequest && highlighted !== null) choose(options[highlighted]);
}

function moveHighlight(step) {
  const from = highlighted ?? (step > 0 ? -1 : 0);
  highlighted = (from + step + options.length) % options.length;
  drawOptions();
}

export const focusSearch = () => requireName() && field.focus();

field.addEventListener("input", () => {
  if (pick && field.value.length === 1) return drawOptions();
  cancelPick();
  load();
});
field.addEventListener("focus", () => {
  if (listState === "failed") load();
  drawOptions();
});
field.addEventListener("blur", () => {
  if (!name) return;
  if (pickedOption()) return choose(pickedOption());
  if (query()) fetched = [];
  cancelPick();
  field.value = "";
  if (!fetched.length) load();
  drawOptions();
});
field.addEventListener("keydown", (event) => {
  if (event.isComposing) return;
  const isPlainKey = !event.ctrlKey && !event.metaKey && !event.altKey;
  const isCommand = isPlainKey && !event.shiftKey && KEYS_AFTER_PICK.includes(keyOf(event));
  if (pick && (isCommand || event.key === "Enter")) return finishPickThenRun(event);
  if (!pick && !field.value && isPlainKey && digitOf(event)) return startPick(digitOf(event) - 1);

  if (!["Enter", "Escape", "ArrowDown", "ArrowUp"].includes(event.key)) return;
  event.preventDefault();
  if (event.key === "Enter") return chooseHighlighted();
  if (event.key !== "Escape") return moveHighlight(event.key === "ArrowDown" ? 1 : -1);
  cancelPick();
  field.blur();
});
// A click on an option must land before the field's blur redraws the list.
$("#link-options").addEventListener("mousedown", (event) => event.preventDefault());

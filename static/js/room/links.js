// Linking the name under the cursor: its candidates, and search in the knowledge base.

import { get, post } from "../api.js";
import { $, classes, el, fill } from "../dom.js";
import { setLink, withName } from "./actions.js";
import { digitOf } from "./keycodes.js";
import { entities, isNil, linkLabel, ofLayer, page } from "./page.js";

const field = $("#link-search");
let name, options, chosen, asked;
/** Settles when the list on show is the one for the current name and query. */
let loading = Promise.resolve();
let fetched = [];

const keyOf = (one) => one && `${one.slot} ${one.value.type} ${one.value.translation}`;

function drawOptions(note = "") {
  const { link } = name.value;
  const listed = fetched.some((option) => option.id === link) || field.value;
  const current =
    link && !listed && (entities[link] || !isNil(link)) ? [{ id: link, name: link, ...entities[link] }] : [];
  options = [...current, ...fetched];
  const hasCluster = options.some((option) => isNil(option.id));
  options.push({
    id: hasCluster ? "NIL+" : "NIL",
    name: "Not in the knowledge base",
    description: hasCluster ? "And none of these: start a new NIL cluster" : "NIL",
    key: hasCluster ? "" : "N",
  });
  if (field.value.trim())
    options.push({ adds: true, name: "Add it to the knowledge base…", description: "For the whole team" });
  if (link) options.push({ id: null, name: "No link for now", description: "Leave it undecided" });
  const isTyping = document.activeElement === field;
  fill(
    $("#link-options"),
    options.map((option, i) =>
      el(
        "li",
        {
          role: "option",
          id: `link-${i}`,
          class: classes(isTyping && i === chosen && "chosen"),
          "aria-selected": String(option.id === link && link !== null),
          click: () => choose(i),
        },
        el("kbd", {}, isTyping && !field.value ? String(i + 1) : option.key),
        el(
          "span",
          {},
          el("b", {}, entities[option.id] ? linkLabel(option.id) : option.name),
          el("small", {}, [option.type, option.description].filter(Boolean).join(" · ")),
        ),
        option.probability >= 0.005 && el("small", {}, `${Math.min(99, Math.round(100 * option.probability))}%`),
      ),
    ),
  );
  field.setAttribute("aria-activedescendant", `link-${chosen}`);
  $("#link-note").textContent = note;
}

function load() {
  const query = field.value.trim();
  const { start, end, value } = name;
  const request = (asked = {});
  chosen = 0;
  loading = (async () => {
    await new Promise((resolve) => setTimeout(resolve, query ? 120 : 40)); // the cursor may be only passing
    if (request !== asked) return;
    let [found, note] = [[], ""];
    try {
      found = await (query
        ? get(`projects/${page.project}/entities/`, { q: query.slice(0, 300), type: value.type, blind: page.is_blind })
        : get(`documents/${page.document}/candidates/`, {
            start,
            end,
            type: value.type,
            translation: value.translation,
            ...ofLayer,
          }));
      note = query && !found.length ? "Nothing found." : "";
    } catch (error) {
      note = error.message;
    }
    if (request !== asked) return;
    for (const option of found) entities[option.id] = option;
    fetched = found;
    drawOptions(note);
  })();
}

export function showLinks(shown) {
  const isNew = keyOf(shown) !== keyOf(name);
  name = shown;
  if (isNew) [fetched, field.value, asked, chosen] = [[], "", null, 0];
  if (!name) return;
  drawOptions();
  if (isNew) load();
}

function choose(index) {
  const [option, typed] = [options[index], field.value.trim()];
  field.blur();
  if (option?.adds) openAdding(typed);
  else if (option) setLink(option.id);
}

const adding = $("#add-entity form");

/** What was typed is its name, or else its id or address. */
function openAdding(typed) {
  const isId = /^Q\d+$|\//.test(typed);
  adding.reset();
  adding.elements[isId ? "id" : "name"].value = typed;
  $(".error-text", adding).textContent = "";
  $("#add-entity").showModal();
}

adding.addEventListener("submit", async (event) => {
  event.preventDefault();
  try {
    const told = { ...Object.fromEntries(new FormData(adding)), type: name.value.type };
    const added = await post(`projects/${page.project}/entities/`, told);
    entities[added.id] = added;
    $("#add-entity").close();
    setLink(added.id);
  } catch (error) {
    $(".error-text", adding).textContent = `Not added. ${error.message}`;
  }
});

export const focusSearch = () => withName(() => field.focus());

field.addEventListener("input", load);
field.addEventListener("focus", () => drawOptions());
field.addEventListener("blur", () => {
  if (!name) return;
  if (field.value) [field.value, fetched] = ["", []];
  if (!fetched.length) load();
  drawOptions();
});
field.addEventListener("keydown", async (event) => {
  const digit = !field.value && digitOf(event);
  const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.isComposing || !(digit || move || ["Enter", "Escape"].includes(event.key))) return;
  event.preventDefault();
  if (event.key === "Escape") return field.blur();
  if (move) {
    chosen = (chosen + move + options.length) % options.length;
    return drawOptions();
  }
  const wanted = keyOf(name);
  await loading;
  if (wanted === keyOf(name)) choose(digit ? digit - 1 : chosen);
});
// A click on an option must land before the field's blur redraws the list.
$("#link-options").addEventListener("mousedown", (event) => event.preventDefault());

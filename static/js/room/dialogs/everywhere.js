// "Apply everywhere": a preview of a name's other occurrences, then one edit for all that are ticked.

import { get } from "../../api.js";
import { $, el, fill, onSubmit } from "../../dom.js";
import { isSameValue } from "../../edits/mentions.js";
import { count } from "../../wording.js";
import { commit } from "../actions/commit.js";
import { requireName } from "../actions/mentions.js";
import { lineNode } from "../draw/words.js";
import { fullLinkLabel } from "../state/entities.js";
import { layer } from "../state/layer.js";
import { layerQuery, page } from "../state/page.js";
import * as text from "../state/text.js";
import { sync } from "../sync.js";
import { toast } from "../toast.js";

const dialog = $("#everywhere");
const form = $("form", dialog);
let name;
let places = [];
let asked;
let hasFailed = false;
let loading = Promise.resolve();

/** Why a place starts unticked, if it does. */
function caution({ value, sure, in_other_name, status }) {
  if (value === "rejected") return "You rejected this one";
  if (value && value.type !== name.value.type) return `You tagged this ${value.type}`;
  if (value?.link && value.link !== name.value.link) return "You linked this differently";
  if (value && value.mention_type !== name.value.mention_type) return "You marked this differently";
  if (value?.translation && value.translation !== name.value.translation) return "You translated this differently";
  if (in_other_name) return "Touches another name";
  if (status === "skipped") return "In a skipped sentence";
  return sure ? "" : "May be another word";
}

const ticked = () => [...form.querySelectorAll("[name=place]:checked")].map((box) => places[box.value]);

function drawCount() {
  $("#everywhere-apply").textContent = `Apply to ${count(ticked().length, "place")}`;
}

async function load() {
  const everywhere = form.elements.scope.value === "all";
  $("#everywhere-note").textContent = "Looking…";
  fill($("#everywhere-lines"));
  const request = (asked = {});
  places = [];
  hasFailed = false;
  try {
    await sync(); // the server must know the latest edits to say what each place holds
    const found = await get(`documents/${page.document}/occurrences/`, {
      start: name.start,
      end: name.end,
      everywhere,
      ...layerQuery,
    });
    if (request !== asked) return;
    places = found.filter((place) => !isSameValue(place.value, name.value));
    const done = found.length - places.length;
    $("#everywhere-note").textContent =
      `${count(places.length, "other place")} to tag${done ? `; ${done} already like this` : ""}.`;
  } catch (error) {
    if (request !== asked) return;
    hasFailed = true;
    $("#everywhere-note").textContent = error.message;
  }
  const row = (place, i) => {
    const where = `${place.document === page.document ? "" : `${place.name}, `}sentence ${place.sentence + 1}`;
    const box = el("input", { type: "checkbox", name: "place", value: i, checked: !caution(place) && "" });
    return el("li", {}, el("label", {}, box, lineNode(place), el("small", {}, where, el("b", {}, caution(place)))));
  };
  fill($("#everywhere-lines"), places.map(row));
  drawCount();
}

export function openEverywhere() {
  name = requireName();
  if (!name) return;
  const link = fullLinkLabel(name.value.link);
  $("#everywhere-name").textContent = `“${text.sound(name)}” as ${name.value.type}${link && `, ${link}`}`;
  dialog.showModal();
  loading = load();
}

form.addEventListener("change", (event) => (event.target.name === "scope" ? (loading = load()) : drawCount()));
onSubmit(form, async () => {
  if (hasFailed) {
    loading = load();
    return;
  }
  const request = asked;
  await loading;
  if (!dialog.open || request !== asked || hasFailed) return;
  const changes = ticked().map(({ document, slot, value }) => ({
    document,
    slot,
    before: value,
    after: { ...name.value, origin: "applied" },
  }));
  dialog.close();
  const acceptance = name.suggestion ? [layer.changeTo(name.slot, name.value)] : [];
  const sourceSlot = name.slot;
  commit(`Apply “${text.sound(name)}” everywhere`, [...acceptance, ...changes], {
    onSaved: (madeChanges) => report(madeChanges, sourceSlot),
  });
});

function report(madeChanges, sourceSlot) {
  const isSource = ({ document, slot }) => (document ?? page.document) === page.document && slot === sourceSlot;
  const tagged = madeChanges.filter((made) => !isSource(made));
  if (tagged.length) toast(`Applied to ${count(tagged.length, "place")}. U takes it all back.`);
}

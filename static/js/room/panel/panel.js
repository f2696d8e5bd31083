// The side panel: what the cursor is on, why it was suggested, and what its words mean.

import { $, classes, el, fill } from "../../dom.js";
import { typeClass } from "../draw/types.js";
import { glossNode } from "../draw/words.js";
import * as cursor from "../state/cursor.js";
import { page } from "../state/page.js";
import * as text from "../state/text.js";
import { showElsewhere } from "./elsewhere.js";
import { showLinks } from "./links.js";

const MAX_WORDS = 6;
const SOURCES = {
  team: (author) => `by ${author}`,
  lexicon: () => "lexicon",
  inflected: () => "guess from its stem",
  sound: () => "guess from its sound",
  related: () => "words used like it",
};
let last = "";

function standing({ name, hint, isSelection }) {
  if (!name) return hint ? "probably a missed name" : isSelection ? "selected" : "";
  const state = name.suggestion?.agreed ? "agreed" : name.suggestion ? "suggested" : "confirmed";
  return `${state} ${name.value.type}${name.value.mention_type === "NOM" ? " nominal" : ""}`;
}

function typeButtons(name) {
  return page.types.map((type) => {
    const isOn = name?.value.type === type;
    const attributes = {
      class: classes("type", typeClass(type), isOn && name.suggestion && "suggested"),
      "data-type": type,
    };
    return el(
      "button",
      { ...attributes, "aria-pressed": String(isOn && !name.suggestion) },
      page.keys[type] && el("kbd", {}, page.keys[type]),
      type,
    );
  });
}

function meanings(target) {
  const tokens = text.tokensIn(target).slice(0, MAX_WORDS);
  return tokens.flatMap(({ word, phrase }) => {
    const glosses = [...(phrase?.startsHere ? [phrase.gloss] : []), ...word.glosses].slice(
      0,
      tokens.length > 1 ? 2 : 5,
    );
    const row = (meaning, source, i) =>
      el("li", {}, tokens.length > 1 && el("b", {}, i ? "" : word.sounds.join("")), meaning, el("small", {}, source));
    const rows = glosses.map((gloss, i) =>
      row(glossNode(gloss), gloss === phrase?.gloss ? "of the phrase" : SOURCES[gloss[1]](gloss[2]), i),
    );
    const pointer = word.designator;
    if (pointer)
      rows.push(
        row(
          el("span", { class: "gloss team" }, `comes ${pointer.kind} a ${pointer.type} name`),
          `by ${pointer.author}`,
          rows.length,
        ),
      );
    return rows.length ? rows : row(el("span", { class: "gloss" }), "no gloss yet", 0);
  });
}

export function drawPanel() {
  const target = cursor.target();
  const { name, hint } = target;
  const dispute = cursor.dispute();
  const signature = JSON.stringify([target, Boolean(dispute), text.version, page.types, page.keys]);
  if (signature === last) return;
  last = signature;

  Object.assign($("#panel-word"), { textContent: text.script(target), lang: page.html_lang });
  const state = standing(target);
  fill($("#panel-sound"), el("b", {}, text.sound(target)), state && ` · ${state}`);
  fill($("#types"), typeButtons(name));
  for (const node of document.querySelectorAll("[data-needs=name]")) node.hidden = !name;
  // These share a row, so they are never hidden: one would slide into the place of another.
  $("[data-do=accept]").disabled = !name?.suggestion || name.suggestion.agreed === true;
  $("[data-do=reject]").disabled = !name && !hint && !dispute;
  $("[data-do=nominal]").disabled = !name;
  $("[data-do=nominal]").ariaPressed = name?.value.mention_type === "NOM";

  const reasons = (name?.suggestion ?? hint)?.reasons ?? [];
  $("#why").hidden = !reasons.length;
  fill(
    $("#why ul"),
    reasons.map((reason) => el("li", {}, reason)),
  );
  fill($("#meanings"), meanings(target));
  showLinks(name);
  showElsewhere(target);
}

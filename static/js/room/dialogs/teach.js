// Tells the team something about a word: a gloss, a name in English, a designator or an affix.

import { post } from "../../api.js";
import { $, el, fill, onSubmit } from "../../dom.js";
import { quoted } from "../actions/commit.js";
import { updateName } from "../actions/mentions.js";
import * as cursor from "../state/cursor.js";
import { isReadOnly, page } from "../state/page.js";
import * as text from "../state/text.js";
import { sync } from "../sync.js";
import { toast } from "../toast.js";

const dialog = $("#teach");
const form = $("form", dialog);
const fields = form.elements;
let target, word;

const isDesignator = () => ["before", "after"].includes(fields.kind.value);

/** The parts that the note could be about, likeliest first: [script, sound]. */
function parts() {
  const kind = fields.kind.value;
  const piece = (from, to) => [word.letters.slice(from, to).join(""), word.sounds.slice(from, to).join("")];
  const size = word.letters.length;
  const [stemStart, stemEnd] = word.stem ?? [0, size];
  const cuts = Array.from({ length: size - 1 }, (_, i) => i + 1);
  if (kind === "suffix")
    return [...new Set([stemEnd, ...cuts.toReversed()])].filter((cut) => cut < size).map((cut) => piece(cut));
  if (kind === "prefix") return [...new Set([stemStart, ...cuts])].filter((cut) => cut > 0).map((cut) => piece(0, cut));
  const whole = [text.script(target), text.sound(target)];
  const own = [piece(0), piece(stemStart, stemEnd), ...cuts.toReversed().map((cut) => piece(0, cut))];
  const isPhrase = kind === "name" || (kind === "gloss" && target.isSelection);
  return [...new Map(isPhrase ? [whole, ...own] : isDesignator() ? own : [...own, whole])];
}

function drawKind() {
  fill(
    fields.word,
    parts().map(([script, sound]) => el("option", { value: script }, `${sound}  (${script})`)),
  );
  $("#teach-meaning").hidden = fields.meaning.disabled = isDesignator();
  $("#teach-type").hidden = !isDesignator();
  const known = {
    gloss: word.glosses.find(([, kind]) => kind === "team")?.[0].split(" + ")[0],
    name: target.name?.value.translation,
  };
  fields.meaning.value = known[fields.kind.value] ?? "";
}

export function openTeach(kind) {
  target = cursor.target();
  word = cursor.cell().token.word;
  fields.kind.value = kind;
  fill(
    fields.type,
    page.types.map((type) => el("option", {}, type)),
  );
  $("#teach-error").textContent = "";
  drawKind();
  dialog.showModal();
  if (isDesignator()) fields.type.focus();
  else fields.meaning.select();
}

form.addEventListener("change", (event) => event.target.name === "kind" && drawKind());
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("select")) return;
  event.preventDefault();
  form.requestSubmit();
});
onSubmit(form, async () => {
  const kind = fields.kind.value;
  const value = isDesignator() ? fields.type.value : fields.meaning.value.trim();
  if (kind === "name" && target.name && !isReadOnly && fields.word.selectedIndex === 0) {
    const name = cursor.target().name ?? target.name;
    updateName(name, { translation: value }, `English for ${quoted(name)}`);
  }
  if (!value) return dialog.close(); // notes are deleted on the lexicon page, where one can see whose they are
  try {
    const note = { kind, word: fields.word.value, value, lang: page.lang, document: page.document };
    await post(`projects/${page.project}/notes/`, note);
  } catch (error) {
    $("#teach-error").textContent = `The note is not saved. ${error.message}`;
    return;
  }
  dialog.close();
  toast("Saved in the team’s lexicon.");
  sync({ alsoPoll: true });
});

import "./commands.js";
import "./pointer.js";
import { $ } from "../dom.js";
import { drawAnswers } from "./actions/adjudication.js";
import { tourIfFirstVisit } from "./dialogs/finish.js";
import { drawHeader } from "./draw/header.js";
import { draw } from "./draw/sentences.js";
import { drawPanel } from "./panel/panel.js";
import * as cursor from "./state/cursor.js";
import { layer } from "./state/layer.js";
import * as names from "./state/names.js";
import { changed, onChange, page } from "./state/page.js";
import * as text from "./state/text.js";
import { loadState, startSyncing } from "./sync.js";

function refresh() {
  layer.refresh();
  names.refresh(cursor.sentence());
}

loadState(page);
refresh();
const asked = Number(location.hash.slice(1)) - 1;
cursor.enter(text.sentences[asked] ? asked : (cursor.firstUnreviewed() ?? 0));
if (location.hash.startsWith("#at"))
  cursor.put(Math.min(Number(location.hash.slice(3)) || 0, text.tokens.at(-1).start));
[refresh, draw, drawHeader, drawPanel, drawAnswers].forEach(onChange);
changed();
$("#sentences").focus({ preventScroll: true });
startSyncing();
tourIfFirstVisit();

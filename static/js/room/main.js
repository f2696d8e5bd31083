import "./controls.js";
import "./pointer.js";
import { $ } from "../dom.js";
import { drawAnswers } from "./adjudicate.js";
import * as cursor from "./cursor.js";
import { tourIfFirstVisit } from "./dialogs.js";
import { draw } from "./draw.js";
import { drawHeader } from "./header.js";
import { layer } from "./layer.js";
import * as names from "./names.js";
import { changed, onChange, page } from "./page.js";
import { drawPanel } from "./panel.js";
import { loadState, startSyncing } from "./sync.js";
import * as text from "./text.js";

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

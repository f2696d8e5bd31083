// The room's address may say where to start: "#12" is the twelfth sentence, and "#at340" is an offset.

import * as cursor from "./state/cursor.js";
import * as progress from "./state/progress.js";
import * as text from "./state/text.js";

const OFFSET_PREFIX = "#at";

/** Without either, the person starts on the first sentence that is left to review. */
export function putCursorWhereAddressSays() {
  const askedSentence = Number(location.hash.slice("#".length)) - 1;
  if (text.sentences[askedSentence]) cursor.enter(askedSentence);
  else cursor.enter(progress.nextUnreviewed() ?? 0);

  if (location.hash.startsWith(OFFSET_PREFIX)) {
    const askedOffset = Number(location.hash.slice(OFFSET_PREFIX.length)) || 0;
    const lastToken = text.tokens[text.tokens.length - 1];
    cursor.put(Math.min(askedOffset, lastToken.start));
  }
}

export function putCursorInAddress() {
  history.replaceState(null, "", `${OFFSET_PREFIX}${cursor.cell().start}`);
}

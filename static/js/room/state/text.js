// The document's words. Every offset here is counted from the server's letters, in code points; none comes
// from the DOM.

export let tokens = [];
export let sentences = [];
export let translatedBy = "";
export let version = 0;

export function load(reading) {
  for (const word of reading.words) {
    word.cuts = [0];
    for (const letter of word.letters) word.cuts.push(word.cuts.at(-1) + [...letter].length);
  }
  tokens = [];
  sentences = reading.sentences.map((sentence, index) => {
    const own = sentence.tokens.map(([start, number], position) => {
      const word = reading.words[number];
      const phrase = sentence.phrases.find(([first, last]) => first <= position && position < last);
      const token = { start, end: start + word.cuts.at(-1), word, sentence: index, index: tokens.length + position };
      return phrase ? { ...token, phrase: { gloss: phrase[2], starts: phrase[0] === position } } : token;
    });
    tokens.push(...own);
    const translation = reading.translations[sentence.translation];
    const sharesLine = reading.sentences[index + 1]?.translation === sentence.translation;
    return { index, tokens: own, start: own[0].start, end: own.at(-1).end, rtl: sentence.rtl, translation, sharesLine };
  });
  translatedBy = reading.translated_by;
  version += 1;
}

/** The token that has this offset, or else the next one. */
export function tokenAt(offset) {
  let [low, high] = [0, tokens.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (tokens[middle].end > offset) high = middle;
    else low = middle + 1;
  }
  return tokens[low];
}

export function tokensIn({ start, end }) {
  const found = [];
  for (let i = tokenAt(start).index; tokens[i]?.start < end; i++) found.push(tokens[i]);
  return found;
}

/** A token's letters within a span: [first, last). */
export function letterRange(token, { start, end }) {
  const cuts = token.word.cuts.map((cut) => token.start + cut);
  return [
    Math.max(
      0,
      cuts.findLastIndex((cut) => cut <= start),
    ),
    cuts.filter((cut) => cut < end).slice(0, cuts.length - 1).length,
  ];
}

/** A span in its own script, or romanized. */
export function spell(span, field = "letters") {
  return tokensIn(span)
    .map((token, i, all) => {
      const gap = i > 0 && (all[i - 1].end < token.start || field === "sounds") ? " " : "";
      return gap + token.word[field].slice(...letterRange(token, span)).join("");
    })
    .join("");
}

/** The nearest place beyond `offset` where a name may start or end: a word's edge, or a letter's. */
export function nextEdge(offset, side, step, byLetter) {
  const here = tokenAt(offset).index;
  const edges = tokens.slice(Math.max(0, here - 2), here + 2).flatMap((token) => {
    const cuts = byLetter ? token.word.cuts : [0, token.word.cuts.at(-1)];
    return (side === "start" ? cuts.slice(0, -1) : cuts.slice(1)).map((cut) => token.start + cut);
  });
  return step > 0 ? edges.find((edge) => edge > offset) : edges.findLast((edge) => edge < offset);
}

// Offsets are code points, and a letter may be several of them. The texts are made of random letters.

import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { sentenceOf, sentenceSlot, spanOf, spanSlot } from "../../static/js/edits/slots.js";
import * as text from "../../static/js/room/state/text.js";

const SETTINGS = { seed: 1, numRuns: 300 };

/** Letters of one code point and of several, within UTF-16's single units and beyond them. */
const SOUNDS = { a: "a", ש: "sh", 北: "bei", "e\u0301": "e", क्षि: "kshi", 𠮷: "ji", "𑀓𑀸": "kaa", "👩‍🔬": "?" };

const anyWord = fc.record({
  letters: fc.array(fc.constantFrom(...Object.keys(SOUNDS)), { minLength: 1, maxLength: 4 }),
  gapBefore: fc.constantFrom("", " ", "  ", "\n"),
});
const anySentence = fc.array(anyWord, { minLength: 1, maxLength: 4 });
const anyDocument = fc.array(anySentence, { minLength: 1, maxLength: 3 });

/** Load the sentences as the server would send them. Returns the text, and where each letter and word was written. */
function loadDocument(sentences) {
  const codePoints = [];
  const letters = [];
  const words = [];
  const reading = { words: [], sentences: [], translations: [""], translated_by: "" };
  for (const [index, sentence] of sentences.entries()) {
    const tokens = [];
    for (const word of sentence) {
      codePoints.push(...word.gapBefore);
      const wordStart = codePoints.length;
      for (const letter of word.letters) {
        const start = codePoints.length;
        codePoints.push(...letter);
        letters.push({ start, end: codePoints.length, sound: SOUNDS[letter], word: words.length, sentence: index });
      }
      tokens.push([wordStart, words.length]);
      words.push({ start: wordStart, end: codePoints.length });
      reading.words.push({ letters: word.letters, sounds: word.letters.map((letter) => SOUNDS[letter]), glosses: [] });
    }
    reading.sentences.push({ tokens, phrases: [], translation: 0, rtl: false });
  }
  text.load(reading);
  return { codePoints, letters, words };
}

/** Check something of any document, with a span from any of its letters to any later one. */
function forAnySpan(check) {
  const property = fc.property(anyDocument, fc.nat(), fc.nat(), (sentences, firstChoice, lengthChoice) => {
    const written = loadDocument(sentences);
    const rest = written.letters.slice(firstChoice % written.letters.length);
    const spanLetters = rest.slice(0, 1 + (lengthChoice % rest.length));
    const span = { start: spanLetters[0].start, end: spanLetters.at(-1).end };
    check({ ...written, span, spanLetters });
  });
  fc.assert(property, SETTINGS);
}

const bounds = ({ start, end }) => ({ start, end });
const distinct = (values) => [...new Set(values)];
const allCells = (names) => text.sentences.flatMap((sentence) => text.cells(sentence, names));

test("a letter that is two units in UTF-16 counts as one", () => {
  loadDocument([
    [
      { gapBefore: "", letters: ["𠮷", "北"] },
      { gapBefore: " ", letters: ["a"] },
    ],
  ]);
  assert.deepEqual(text.tokens.map(bounds), [
    { start: 0, end: 2 },
    { start: 3, end: 4 },
  ]);
  assert.equal(text.script({ start: 1, end: 4 }), "北 a");
});

test("every token lies where its word was written", () => {
  forAnySpan(({ words }) => assert.deepEqual(text.tokens.map(bounds), words));
});

test("an offset finds the token that has it, or else the next one, or else the last", () => {
  forAnySpan(({ codePoints, words }) => {
    for (let offset = 0; offset <= codePoints.length + 1; offset += 1) {
      const expected = words.find((word) => word.end > offset) ?? words.at(-1);
      assert.deepEqual(bounds(text.tokenAt(offset)), expected);
    }
  });
});

test("a span is in just the tokens and the sentences of its letters", () => {
  forAnySpan(({ span, spanLetters }) => {
    const tokenIndexes = text.tokensIn(span).map((token) => token.index);
    const sentenceIndexes = text.sentencesOf(span).map((sentence) => sentence.index);
    assert.deepEqual(tokenIndexes, distinct(spanLetters.map((letter) => letter.word)));
    assert.deepEqual(sentenceIndexes, distinct(spanLetters.map((letter) => letter.sentence)));
  });
});

test("a span's script is the text between its offsets, with one space for each gap", () => {
  forAnySpan(({ codePoints, span }) => {
    const between = codePoints.slice(span.start, span.end).join("");
    assert.equal(text.script(span), between.replaceAll(/\s+/g, " "));
  });
});

test("a span's sound is that of its letters, with its words set apart", () => {
  forAnySpan(({ span, spanLetters }) => {
    const wordSounds = new Map();
    for (const { word, sound } of spanLetters) wordSounds.set(word, (wordSounds.get(word) ?? "") + sound);
    assert.equal(text.sound(span), [...wordSounds.values()].join(" "));
  });
});

test("an imported span that cuts into a letter is shown with the whole letter", () => {
  loadDocument([[{ gapBefore: "", letters: ["a", "क्षि", "a"] }]]);
  assert.equal(text.script({ start: 2, end: 3 }), "क्षि");
});

for (const byLetter of [false, true]) {
  const unit = byLetter ? "letter" : "word";
  for (const side of ["start", "end"]) {
    test(`a name's ${side} moves to the nearest ${side} of a ${unit}, and stops where the text does`, () => {
      forAnySpan(({ letters, words, span }) => {
        const edges = (byLetter ? letters : words).map((piece) => piece[side]);
        const offset = span[side];
        const next = edges.find((edge) => edge > offset);
        const previous = edges.findLast((edge) => edge < offset);
        assert.equal(text.nextEdge(offset, { side, byLetter, isForward: true }), next);
        assert.equal(text.nextEdge(offset, { side, byLetter, isForward: false }), previous);
      });
    });
  }
}

test("cells are the words, cut at a name's edges and nowhere else", () => {
  forAnySpan(({ words, span }) => {
    const ascending = (offsets) => distinct(offsets).sort((first, second) => first - second);
    const starts = ascending([...words.map((word) => word.start), span.start]);
    const ends = ascending([...words.map((word) => word.end), span.end]);
    const isInsideWord = (offset) => words.some((word) => word.start < offset && offset < word.end);
    const cuts = [span.start, span.end].filter(isInsideWord);

    const cells = allCells([span]);
    assert.deepEqual(
      cells.map((cell) => cell.start),
      ascending([...starts, ...cuts]),
    );
    assert.deepEqual(
      cells.map((cell) => cell.end),
      ascending([...ends, ...cuts]),
    );
  });
});

test("a name that cuts into a letter does not cut its cell", () => {
  loadDocument([[{ gapBefore: "", letters: ["क्षि", "a"] }]]);
  assert.deepEqual(allCells([{ start: 0, end: 2 }]).map(bounds), [{ start: 0, end: 5 }]);
});

test("a step forward or back lands in the neighbouring cell, and goes nowhere at the ends of the text", () => {
  forAnySpan(({ span }) => {
    const cells = allCells([span]);
    const cellWith = (offset) => cells.find((cell) => cell.start <= offset && offset < cell.end);
    for (const [position, cell] of cells.entries()) {
      assert.equal(cellWith(text.offsetAfter(cell)), cells[position + 1]);
      assert.equal(cellWith(text.offsetBefore(cell)), cells[position - 1]);
    }
    assert.equal(text.offsetBefore(cells[0]), undefined);
    assert.equal(text.offsetAfter(cells.at(-1)), undefined);
  });
});

test("a slot is named as the server names it, and gives back its numbers", () => {
  assert.equal(spanSlot({ start: 12, end: 19 }), "span:12-19");
  assert.equal(sentenceSlot(3), "sentence:3");
  const property = fc.property(fc.nat(), fc.nat(), (start, end) => {
    assert.deepEqual(spanOf(spanSlot({ start, end })), { start, end });
    assert.equal(sentenceOf(sentenceSlot(start)), start);
  });
  fc.assert(property, SETTINGS);
});

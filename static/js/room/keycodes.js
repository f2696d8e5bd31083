// Names a key press in a way that does not depend on the keyboard's layout.

const PUNCTUATION = {
  BracketLeft: "[",
  BracketRight: "]",
  Comma: ",",
  Period: ".",
  Slash: "/",
  Digit0: "0",
  Numpad0: "0",
  Space: "Space",
};

export const digitOf = (event) => Number(event.code.match(/^(?:Digit|Numpad)([1-9])$/)?.[1] ?? 0);

/** A Latin letter is taken as typed. Under any other layout, a key goes by its place on a US keyboard. */
export function keyOf(event) {
  if (/^([a-z?[\]]|[A-Z]\w*)$/.test(event.key) && !["Dead", "Process", "Unidentified"].includes(event.key)) {
    return event.key.length === 1 ? event.key.toUpperCase() : event.key;
  }
  if (event.code === "Slash" && event.shiftKey) return "?";
  return String(digitOf(event) || (PUNCTUATION[event.code] ?? event.code.replace(/^Key/, "")));
}

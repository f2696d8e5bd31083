// Comparing spans of text.

/**
 * @param {Span} first
 * @param {Span} second
 */
export function overlap(first, second) {
  return first.start < second.end && second.start < first.end;
}

/**
 * @param {Span} outer
 * @param {Span} inner
 */
export function contains(outer, inner) {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/**
 * @param {Span} first
 * @param {Span} second
 */
export function isSameSpan(first, second) {
  return first.start === second.start && first.end === second.end;
}

// A word as it is typed: one text, in which a sign stands for the line end of a broken word.

const LINE_END = "↵";
const BREAK_MARK = /[-\u00ad\u2010\u2011¬⸗]$/;

const singleSpaced = (text) =>
  text
    .split(/\p{White_Space}+/u)
    .join(" ")
    .trim();
const stemOf = (part) => part.replace(BREAK_MARK, "");

/** Whether a span is broken off by markup alone, as by ALTO's HYP: its hyphen is shown, not stored. */
function hasImpliedMark(span) {
  const { head } = span.line;
  return covers(span, head) && !BREAK_MARK.test(span.line.slice(head.start, head.end));
}

/** The parts of a reading as they are printed. */
function printed(word, reading = word.reading) {
  return reading.map((text, k) => (text && hasImpliedMark(word.parts[k]) ? `${text}-` : text));
}

/** The reading that a typed text gives a word. All of a broken word may be typed in any part. */
function typedReading(text, word) {
  const old = printed(word, word.reading.join("") ? word.reading : word.original);
  let parts = (old.length > 1 ? text.split(LINE_END) : [text]).map(singleSpaced);
  if (parts.length !== old.length) {
    parts = divided(parts.join(""), old);
  } else if (old.length > 1) {
    const typed = parts.flatMap((part, k) => (part && part !== old[k] ? [k] : []));
    const [k] = typed;
    const stem = k < old.length - 1 ? stemOf(stemOf(parts[k])) : parts[k];
    if (typed.length === 1 && isWhole(stem, k, old)) parts = divided(stem, old);
  }
  return parts.map((part, k) => {
    if (hasImpliedMark(word.parts[k])) return part.replace(/[-\u00ad\u2010\u2011¬⸗ ]+$/, "");
    // The mark stays in the field while its part is typed over, so it may have been typed again.
    const isDoubled = k < old.length - 1 && part !== old[k] && BREAK_MARK.test(stemOf(part));
    return isDoubled ? stemOf(part) : part;
  });
}

/** Whether what was typed for part `k` has grown by something that looks like the other parts. */
function isWhole(typed, k, old) {
  const bare = (parts) => [...parts.join("").replace(/[^\p{L}\p{N}]/gu, "")];
  const [letters, before, after] = [[typed], old.slice(0, k), old.slice(k + 1)].map(bare);
  const others = before.length + after.length;
  const [start, end] = [
    letters.slice(0, before.length),
    letters.slice(letters.length - after.length),
  ];
  const found = [
    ...before.filter((c) => start.includes(c)),
    ...after.filter((c) => end.includes(c)),
  ];
  return 2 * (letters.length - bare([old[k]]).length) > others && 2 * found.length > others;
}

/** Break a whole word where its pieces agree best with the old parts, or at its own mark there. */
function divided(whole, [head, ...rest]) {
  if (!head && rest.length) return ["", ...divided(whole, rest)];
  const letters = lettersOf(whole);
  if (!rest.join("") || letters.length < 2) return [whole, ...rest.map(() => "")];
  const [left, right] = [stemOf(head), rest.map(stemOf).join("")].map(lettersOf);
  const expected = (letters.length * left.length) / (left.length + right.length || 1);
  const agreement = (a, b) => commonEnds(a, b).reduce((sum, n) => sum + n);
  const merit = (cut) =>
    agreement(letters.slice(0, cut), left) +
    agreement(letters.slice(cut), right) +
    3 * BREAK_MARK.test(letters[cut - 1]) -
    Math.abs(cut - expected) / 2;
  let cut = 1;
  for (let other = 2; other < letters.length; other++) if (merit(other) > merit(cut)) cut = other;
  const [first, last] = [letters.slice(0, cut).join(""), letters.slice(cut).join("")];
  const needsMark = !BREAK_MARK.test(first) && !first.endsWith(" ") && !last.startsWith(" ");
  return [
    first.trim() + (needsMark ? head.slice(stemOf(head).length) : ""),
    ...divided(last.trim(), rest),
  ];
}

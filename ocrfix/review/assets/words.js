// The things to decide, and the answers that a document can take.

/**
 * One thing to decide: a span, or the parts of a word broken at a line end. A word never changes;
 * a decision puts a new one in its place, which is what makes undoing simple.
 */
class Word {
  /** A part's `entry` is what the report said of that very span. `rank` orders by urgency. */
  constructor(parts, { marked = false, doubtful = false, reviewed = false, score = 1, rank } = {}) {
    this.parts = parts.map(({ line, start, end, text, entry }) => {
      const ocr = line.slice(start, end);
      return { line, start, end, ocr, text: text ?? ocr, entry, word: this };
    });
    this.marked = marked;
    this.doubtful = doubtful;
    this.reviewed = reviewed;
    this.score = score;
    this.rank = rank ?? score;
  }

  /** A reading is a list of texts, one for each part. */
  get original() {
    return this.parts.map((part) => part.ocr);
  }

  get reading() {
    return this.parts.map((part) => part.text);
  }

  get changed() {
    return this.parts.some((part) => part.text !== part.ocr);
  }

  get state() {
    if (this.reviewed) return "Checked";
    if (this.changed) return this.doubtful ? "Changed, but doubtful" : "Changed";
    return this.marked ? "Doubtful" : "Not marked";
  }

  get candidates() {
    return (this.parts[0].entry?.candidates ?? []).map((_, k) =>
      this.parts.map((part) => part.entry?.candidates[k] ?? part.text),
    );
  }

  /** The original, then up to nine other readings: the index is the key that chooses it. */
  get choices() {
    const choices = [this.original];
    for (const reading of [...this.candidates, this.reading]) {
      if (!choices.some((choice) => sameReading(choice, reading))) choices.push(reading);
    }
    if (choices.length > 10) choices.splice(9, choices.length - 10);
    return choices;
  }

  /** The names of the other readings of the document that have this reading of the word. */
  supportFor(reading) {
    const k = this.candidates.findIndex((candidate) => sameReading(candidate, reading));
    const [first, ...rest] = this.parts.map((part) => part.entry?.support?.[k] ?? []);
    return first.filter((name) => rest.every((names) => names.includes(name)));
  }

  /** The answer that gives this word that reading: its spans, each with a text. */
  readAs(reading) {
    return this.parts.map(({ line, start, end }, k) => ({ line, start, end, text: reading[k] }));
  }

  hasSpans(spans) {
    const same = (part, k) => byPlace(part, spans[k]) === 0 && part.end === spans[k].end;
    return this.parts.length === spans.length && this.parts.every(same);
  }
}

function sameReading(a, b) {
  return a.length === b.length && a.every((text, k) => text === b[k]);
}

const ORDERS = {
  reading: (a, b) => byPlace(a.parts[0], b.parts[0]),
  likeliest: (a, b) => a.rank - b.rank || ORDERS.reading(a, b),
};

/** The marked or decided word on a span, or else a plain one, whole if it is broken. */
function wordAt(span) {
  return partsAt(span)[0]?.word ?? new Word(withOtherHalves([span], () => null));
}

/** Add the rest of a broken word to some spans. `instead` gives what to add for a marked part. */
function withOtherHalves(spans, instead) {
  const take = (half) => {
    const [part] = half ? partsAt(half) : [];
    return part ? instead(part) : half;
  };
  const after = (span) => covers(span, span.line.head) && take(span.line.head.next);
  const before = (span) => covers(span, span.line.tail) && take(span.line.tail.previous);
  const whole = [...spans];
  for (let half; (half = after(whole.at(-1)));) whole.push(half);
  for (let half; (half = before(whole[0]));) whole.unshift(half);
  return whole;
}

/** A word and the next of its line as one, or null if there is no next. */
function joinedWithNext(word) {
  const last = word.parts.at(-1);
  const span = last.line.spanFrom(last.end, 1);
  if (!span) return null;
  const [first, ...rest] = wordAt(span).parts;
  if (first.line !== last.line || first.start < last.end) return null;
  const joined = {
    line: last.line,
    start: last.start,
    end: first.end,
    text: last.text + first.text,
  };
  return new Word([...word.parts.slice(0, -1), joined, ...rest]);
}

const CONTROL = /[\p{Cc}\p{Cs}\u2028\u2029\ufffe\uffff]/u;
const LOCKED = "The document’s format does not allow this word to change.";

/** Whether a span's new text does what the markup refuses between `start` and `end`. */
function runsInto(span, [start, end, kind]) {
  if (!covers(span, { start, end })) return false;
  const { line, text } = span;
  if (kind === "change") return true;
  if (kind === "repunctuate") {
    const signs = line.slice(start, end);
    if (start === span.start) return !text.startsWith(signs);
    return end === span.end && !text.endsWith(signs);
  }
  const growth = text.split(SPACE).length - line.slice(span.start, span.end).split(SPACE).length;
  return kind === (!text ? "delete" : growth > 0 ? "split" : "join");
}

/** Why `ocrfix apply` could not write an answer into its document, or undefined if it can. */
function obstacleTo(answer) {
  for (const span of answer) {
    const { line, start, end, text } = span;
    const ocr = line.slice(start, end);
    if (text === ocr) continue;
    if (line.isLocked(span)) return LOCKED;
    if (ocr.includes("\f")) return "A page break cannot be taken out.";
    if (!text && [line.head, line.tail].some((half) => covers(span, half) && half.inMarkup)) {
      return "The document’s format does not allow a part of a broken word to be deleted.";
    }
    const bar = line.source.barred[line.number]?.find((own) => runsInto(span, own));
    if (bar) return `The document’s markup does not allow you to ${bar[2]} words here.`;
    const control = CONTROL.exec(text)?.[0].codePointAt(0).toString(16).toUpperCase();
    if (control)
      return `A document cannot hold the control character U+${control.padStart(4, "0")}.`;
    const { characters } = line.source;
    const lacking = characters && [...text].find((character) => !characters.includes(character));
    if (lacking) return `The document’s encoding has no “${lacking}”, so it cannot be written.`;
  }
}

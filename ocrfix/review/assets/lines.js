// The lines of the documents, and the spans that lie on them. Offsets count code points, as in a
// report, and never JavaScript's UTF-16 units.

/** What Python's `str.split` takes for white space. */
const SPACE = /[\p{White_Space}\x1c-\x1f]+/u;
const INVISIBLE = /^\p{Cf}+$/u;
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** The characters of a text, each with its accents. */
const lettersOf = (text) => text.match(/\P{M}\p{M}*|\p{M}+/gu) ?? [];

/** How many items two lists share at their start, and how many more at their end. */
function commonEnds(a, b) {
  const shortest = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < shortest && a[head] === b[head]) head++;
  while (head + tail < shortest && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  return [head, tail];
}

/** How many characters must be put in, taken out or replaced to turn a text into another. */
function editDistance(a, b) {
  let row = [...Array(b.length + 1).keys()];
  for (let i = 0; i < a.length; i++) {
    const above = row;
    row = [i + 1];
    for (let k = 0; k < b.length; k++) {
      row.push(Math.min(above[k] + (a[i] !== b[k]), above[k + 1] + 1, row[k] + 1));
    }
  }
  return row.at(-1);
}

const byPlace = (a, b) => a.line.index - b.line.index || a.start - b.start;
const covers = (span, other) => Boolean(other) && span.start < other.end && other.start < span.end;

/** In spans that are in order and never overlap, the position of the first to end after `offset`. */
function firstEndingAfter(spans, offset) {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (spans[middle].end > offset) high = middle;
    else low = middle + 1;
  }
  return low;
}

function overlapping(spans, { start, end }) {
  const first = firstEndingAfter(spans, start);
  let last = first;
  while (spans[last]?.start < end) last++;
  return spans.slice(first, last);
}

const partsAt = (span) => overlapping(span.line.parts, span);

class Line {
  /** The parts of the words that the corrector marked, which stay beneath any decision. */
  marks = [];
  /** The parts of the marked and decided words that stand on this line now. */
  parts = [];
  /** The spans of a word that is broken off here (with its `next`) or ends here (`previous`). */
  head = null;
  tail = null;
  /** The line's page of the scan, if there is one and the browser has read that far. */
  scan = null;

  /** `number` counts within the file, and `index` through all that is shown. */
  constructor(source, text, number, index) {
    this.source = source;
    this.number = number;
    this.index = index;
    this.text = text;
    this.characters = /[\ud800-\udfff]/.test(text) ? [...text] : text;
    this.length = this.characters.length;
  }

  /** By most of its letters, not by the first: 1, -1 for right to left, or 0 without letters. */
  get direction() {
    if (!RIGHT_TO_LEFT.test(this.text)) return /\p{L}/u.test(this.text) ? 1 : 0;
    const letters = this.text.slice(0, 500).match(/\p{L}/gu) ?? [];
    const leftward = letters.filter((letter) => RIGHT_TO_LEFT.test(letter));
    return 2 * leftward.length >= letters.length ? -1 : 1;
  }

  slice(start, end) {
    const piece = this.characters.slice(start, end);
    return typeof piece === "string" ? piece : piece.join("");
  }

  /** Whether no word covers this offset, which holds beyond both ends of the line too. */
  isGap(offset) {
    return offset < 0 || offset >= this.length || SPACE.test(this.characters[offset]);
  }

  isLocked(span) {
    return this.source.locked[this.number]?.some(([start, end]) => covers(span, { start, end }));
  }

  /** The span of the first visible word met from `offset` on, going by `step` (1 or -1), if any. */
  spanFrom(offset, step) {
    while (offset >= 0 && offset < this.length) {
      let [start, end] = [offset, offset + 1];
      if (!this.isGap(offset)) {
        while (!this.isGap(start - 1)) start--;
        while (!this.isGap(end)) end++;
        if (!INVISIBLE.test(this.slice(start, end))) return { line: this, start, end };
      }
      offset = step > 0 ? end : start - 1;
    }
    return null;
  }

  /** The spans of whole words that read exactly `ocr`. */
  *spansReading(ocr) {
    if (!this.text.includes(ocr)) return;
    const { length, 0: first } = [...ocr];
    for (let start = 0; (start = this.characters.indexOf(first, start)) >= 0; start++) {
      const end = start + length;
      if (this.isGap(start - 1) && this.isGap(end) && this.slice(start, end) === ocr) {
        yield { line: this, start, end };
        start = end;
      }
    }
  }
}

/** The lines of all the files, in reading order. An audit holds only some lines of each. */
class Documents {
  lines = [];
  #sourceOfFile = new Map();

  constructor(sources) {
    this.sources = sources;
    for (const source of sources) {
      this.#sourceOfFile.set(source.file, source);
      source.byNumber = [];
      source.lines = source.lines.map((text, k) => {
        const line = new Line(source, text, source.numbers?.[k] ?? k + 1, this.lines.length);
        this.lines.push(line);
        return (source.byNumber[line.number] = line);
      });
      for (const { parts, inMarkup } of source.broken) {
        const [head, tail] = parts.map(([number, start, end]) => {
          return { line: source.byNumber[number], start, end, inMarkup };
        });
        head.line.head = Object.assign(head, { next: tail });
        tail.line.tail = Object.assign(tail, { previous: head });
      }
    }
    this.isMixed = this.lines.some((line) => RIGHT_TO_LEFT.test(line.text));
    const balance = this.isMixed ? this.lines.reduce((sum, line) => sum + line.direction, 0) : 1;
    this.direction = balance < 0 ? -1 : 1;
  }

  holds(file) {
    return this.#sourceOfFile.has(file);
  }

  /** Whether the letters that a text begins with stand anywhere as a word, in either case. */
  hasWord(text) {
    const [letters] = /^[\p{L}\p{M}]*/u.exec(text);
    const word = new RegExp(`(?<![\\p{L}\\p{M}])${letters}(?![\\p{L}\\p{M}])`, "iu");
    return this.lines.some((line) => word.test(line.text));
  }

  lineAt(file, number) {
    return this.#sourceOfFile.get(file ?? null)?.byNumber[number];
  }

  directionOf(line) {
    return (this.isMixed && line.direction) || this.direction;
  }

  /**
   * The word to the right of a span (`side` is 1) or to its left (-1). Past the end of a line, the
   * direction of the whole text says which line follows, so that no odd line turns the arrows back.
   */
  spanBeside({ line, start, end }, side) {
    const step = side * this.directionOf(line);
    let span = line.spanFrom(step > 0 ? end : start - 1, step);
    while (!span && (line = this.lines[line.index + side * this.direction])) {
      const step = side * this.directionOf(line);
      span = line.spanFrom(step > 0 ? 0 : line.length - 1, step);
    }
    return span;
  }
}

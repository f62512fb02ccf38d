// The lines of the documents, and the spans that lie on them. Offsets count code points, as in a
// report, and never JavaScript's UTF-16 units.

/** What Python's `str.split` takes for white space. */
const SPACE = /[\p{White_Space}\x1c-\x1f]+/u;

class Line {
  /** The parts of marked and decided words on this line: in order, and never overlapping. */
  parts = [];
  /** This line of the scan, if there is one and the browser has read that far. */
  crop = null;

  constructor(source, number, index) {
    this.source = source;
    this.number = number;
    this.index = index;
    this.text = source.lines[number - 1];
    this.locked = source.locked[number] ?? [];
    this.characters = /[\ud800-\udfff]/.test(this.text) ? [...this.text] : this.text;
    this.length = this.characters.length;
  }

  slice(start, end) {
    const piece = this.characters.slice(start, end);
    return typeof piece === "string" ? piece : piece.join("");
  }

  /** Whether no word covers this offset, which holds beyond both ends of the line too. */
  isGap(offset) {
    return offset < 0 || offset >= this.length || SPACE.test(this.characters[offset]);
  }

  isLocked(start, end) {
    return this.locked.some(([from, to]) => from < end && start < to);
  }

  /** The span of the first word met from `offset` on, going by `step` (1 or -1), if any. */
  spanFrom(offset, step) {
    while (offset >= 0 && offset < this.length && this.isGap(offset)) offset += step;
    if (this.isGap(offset)) return null;
    let [start, end] = [offset, offset];
    while (!this.isGap(start - 1)) start--;
    while (!this.isGap(end)) end++;
    return { line: this, start, end };
  }

  /** The spans of whole words that read exactly `ocr`. */
  *spansReading(ocr) {
    if (!this.text.includes(ocr)) return;
    const { length, 0: first } = [...ocr];
    for (let start = 0; (start = this.characters.indexOf(first, start)) >= 0; start++) {
      const end = start + length;
      if (this.isGap(start - 1) && this.isGap(end) && this.slice(start, end) === ocr) {
        yield { line: this, start, end };
      }
    }
  }

  partsWithin(start, end) {
    const first = this.#firstEndingAfter(start);
    let last = first;
    while (this.parts[last]?.start < end) last++;
    return this.parts.slice(first, last);
  }

  add(part) {
    this.parts.splice(this.#firstEndingAfter(part.start), 0, part);
  }

  remove(part) {
    this.parts.splice(this.#firstEndingAfter(part.start), 1);
  }

  #firstEndingAfter(offset) {
    let [low, high] = [0, this.parts.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.parts[middle].end > offset) high = middle;
      else low = middle + 1;
    }
    return low;
  }
}

// What is marked and what has been decided. Nothing here touches the page.

/**
 * One thing to decide: a span, or the parts of a word broken at a line end. A word never changes;
 * a decision puts a new one in its place, which is what makes undoing simple.
 */
class Word {
  constructor(parts, { marked = false, doubtful = false, reviewed = false, score = 1 } = {}) {
    this.parts = parts.map(({ line, start, end, text, candidates = [] }) => {
      const ocr = line.slice(start, end);
      return { line, start, end, ocr, text: text ?? ocr, candidates, word: this };
    });
    this.marked = marked;
    this.doubtful = doubtful;
    this.reviewed = reviewed;
    this.score = score;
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

  /** The original, then up to nine other readings: the index is the key that chooses it. */
  get choices() {
    const candidates = this.parts[0].candidates.map((_, k) =>
      this.parts.map((part) => part.candidates[k] ?? part.text),
    );
    const choices = [this.original];
    for (const reading of [...candidates, this.reading]) {
      if (!choices.some((choice) => sameReading(choice, reading))) choices.push(reading);
    }
    if (choices.length > 10) choices.splice(9, choices.length - 10);
    return choices;
  }

  /** The answer that gives this word that reading. */
  readAs(reading) {
    return this.parts.map(({ line, start, end }, k) => ({ line, start, end, text: reading[k] }));
  }
}

function sameReading(a, b) {
  return a.length === b.length && a.every((text, k) => text === b[k]);
}

function byPlace(a, b) {
  return a.line.index - b.line.index || a.start - b.start;
}

const ORDERS = {
  reading: (a, b) => byPlace(a.parts[0], b.parts[0]),
  likeliest: (a, b) => a.score - b.score || ORDERS.reading(a, b),
};

class Review {
  lines = [];
  words = new Set();
  /** Functions that are told of each change, with the words removed and the words added. */
  listeners = [];
  #linesOfFile = new Map();
  #history = [];

  constructor(sources) {
    for (const source of sources) {
      const first = this.lines.length;
      const lines = source.lines.map((_, k) => new Line(source, k + 1, first + k));
      this.#linesOfFile.set(source.file, lines);
      for (const line of lines) this.lines.push(line);
    }
  }

  lineAt(file, number) {
    return this.#linesOfFile.get(file)?.[number - 1];
  }

  /** Set out the corrector's words, which are known not to overlap. */
  mark(words) {
    this.#replace([], words);
  }

  /** The marked or decided word on a span, or else a plain one made for the occasion. */
  wordAt(span) {
    return span.line.partsWithin(span.start, span.end)[0]?.word ?? new Word([span]);
  }

  /** The span of the word next to a span (`step` is 1 or -1), across lines and files. */
  spanBeside({ line, start, end }, step) {
    let span = line.spanFrom(step > 0 ? end : start - 1, step);
    while (!span && (line = this.lines[line.index + step])) {
      span = line.spanFrom(step > 0 ? 0 : line.length - 1, step);
    }
    return span;
  }

  /** The nearest wanted word after `from` in an order; with no `from`, the first of all. */
  following(from, compare, wanted = () => true) {
    let nearest = null;
    for (const word of this.words) {
      if (!wanted(word) || (from && compare(word, from) <= 0)) continue;
      if (!nearest || compare(word, nearest) < 0) nearest = word;
    }
    return nearest;
  }

  /**
   * The undecided words that were read like this one. An answer about a marked word reaches only
   * other marked words: that one "he" should be "be" says nothing of those that raised no doubt.
   */
  casesLike(word) {
    const { original } = word;
    const cases = [...this.words].filter(
      (other) =>
        !other.reviewed &&
        other.parts[0].ocr === original[0] &&
        sameReading(other.original, original),
    );
    if (word.marked || !word.changed || original.length > 1) return cases;
    for (const line of this.lines) {
      let taken = 0;
      for (const span of line.spansReading(original[0])) {
        const { start, end } = span;
        if (start < taken || line.partsWithin(start, end).length || line.isLocked(start, end)) continue;
        cases.push(new Word([span]));
        taken = end;
      }
    }
    return cases;
  }

  /** Take answers (lists of spans with their texts) as one step, and return the decided words. */
  decide(answers) {
    const removed = new Set();
    const added = answers.map((answer) => {
      const covered = answer.flatMap(({ line, start, end }) => line.partsWithin(start, end));
      for (const part of covered) removed.add(part.word);
      return decided(answer, covered);
    });
    this.#history.push({ removed: [...removed], added });
    this.#replace([...removed], added);
    return added;
  }

  /** Take back the last step, and return the words that it had decided. */
  undo() {
    const step = this.#history.pop();
    if (step) this.#replace(step.added, step.removed);
    return step?.added ?? [];
  }

  forgetHistory() {
    this.#history = [];
  }

  get progress() {
    const counts = { marked: 0, checked: 0, others: 0 };
    for (const word of this.words) {
      if (word.marked) counts.marked++;
      if (word.reviewed) counts[word.marked ? "checked" : "others"]++;
    }
    return counts;
  }

  #replace(removed, added) {
    for (const word of removed) {
      this.words.delete(word);
      for (const part of word.parts) part.line.remove(part);
    }
    for (const word of added) {
      this.words.add(word);
      for (const part of word.parts) part.line.add(part);
    }
    for (const listener of this.listeners) listener(removed, added);
  }
}

/** A decided word keeps the candidates of what it replaces, and its place in either order. */
function decided(answer, covered) {
  const parts = answer.map((span) => {
    const same = covered.find((part) => byPlace(part, span) === 0 && part.end === span.end);
    return { ...span, candidates: same?.candidates };
  });
  return new Word(parts, {
    reviewed: true,
    marked: covered.some((part) => part.word.marked),
    score: covered[0]?.word.score,
  });
}

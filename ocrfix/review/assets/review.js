// What is marked and what has been decided. Nothing here touches the page.

class Review {
  /** The marked and decided words that stand in the text. */
  words = new Set();
  /** Functions that are told of each change, with the words removed and the words added. */
  listeners = [];
  /** Steps to undo and to redo: each has what it `removed` and `added`, and the step `below`. */
  #done = null;
  #undone = null;
  #sinceCheckpoint = [];

  /** `marks` are the corrector's words, which do not overlap. An audit is about them alone. */
  constructor(documents, marks, isAudit) {
    this.documents = documents;
    this.isAudit = isAudit;
    this.#replace([], marks);
    for (const line of documents.lines) line.marks = [...line.parts];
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

  /** Why an answer cannot be taken, or undefined if it can. */
  refusalOf(answer) {
    if (answer.some((span) => !span.line)) return "This page does not hold that part of the text.";
    if (this.isAudit && !partsAt(answer[0])[0]?.word.hasSpans(answer)) {
      return "An audit is only about the words that were drawn.";
    }
    return obstacleTo(answer);
  }

  /**
   * The same answer for the undecided words that were read like this decided one. An answer about a
   * marked word reaches only marked words: that one "he" is "be" says nothing of those beyond doubt.
   */
  repeatsOf(word) {
    if (this.isAudit) return [];
    const { original, reading } = word;
    const cases = [...this.words].filter(
      (other) =>
        !other.reviewed &&
        other.parts[0].ocr === original[0] &&
        sameReading(other.original, original),
    );
    if (!word.marked && word.changed && original.length === 1) {
      for (const line of this.documents.lines) {
        for (const span of line.spansReading(original[0])) {
          const isHalf = covers(span, line.head) || covers(span, line.tail);
          if (!isHalf && !partsAt(span).length) cases.push(new Word([span]));
        }
      }
    }
    return cases.map((other) => other.readAs(reading)).filter((answer) => !obstacleTo(answer));
  }

  /** Take answers that do not overlap as one step, and return the decided words. */
  decide(answers) {
    const covered = new Set(
      answers
        .flat()
        .flatMap(partsAt)
        .map((part) => part.word),
    );
    const words = answers.map(decided);
    this.#step([...covered], words);
    return words;
  }

  /** Take a decision away, so that what the corrector had there stands again. */
  uncheck(word) {
    this.#step([word], []);
  }

  /** Take back the last step, and return the decisions that it was about. */
  undo() {
    const step = this.#done;
    if (!step) return [];
    [this.#done, this.#undone] = [step.below, { ...step, below: this.#undone }];
    this.#replace(step.added, step.removed);
    return step.about;
  }

  redo() {
    const step = this.#undone;
    if (!step) return [];
    [this.#undone, this.#done] = [step.below, { ...step, below: this.#done }];
    this.#replace(step.removed, step.added);
    return step.about;
  }

  forgetHistory() {
    this.#done = this.#undone = null;
    this.#sinceCheckpoint = [];
  }

  /** A function that brings back the present state, history included, until the next checkpoint. */
  checkpoint() {
    const [done, undone, changes] = [this.#done, this.#undone, (this.#sinceCheckpoint = [])];
    return () => {
      for (const [removed, added] of changes.splice(0).reverse()) this.#replace(added, removed);
      [this.#done, this.#undone] = [done, undone];
    };
  }

  #step(removed, decisions) {
    const marks = new Set(removed.flatMap((word) => (word.reviewed ? marksUnder(word.parts) : [])));
    this.#replace(removed, decisions);
    const isFree = (mark) => mark.parts.every((part) => !partsAt(part).length);
    const bared = [...marks].filter(isFree);
    if (bared.length) this.#replace([], bared);
    const about = decisions.length ? decisions : removed;
    this.#done = { removed, added: [...decisions, ...bared], about, below: this.#done };
    this.#undone = null;
  }

  #replace(removed, added) {
    for (const word of removed) {
      this.words.delete(word);
      for (const { line, start } of word.parts) {
        line.parts.splice(firstEndingAfter(line.parts, start), 1);
      }
    }
    for (const word of added) {
      this.words.add(word);
      for (const part of word.parts) {
        part.line.parts.splice(firstEndingAfter(part.line.parts, part.start), 0, part);
      }
    }
    this.#sinceCheckpoint.push([removed, added]);
    for (const listener of this.listeners) listener(removed, added);
  }
}

function marksUnder(spans) {
  return spans.flatMap((span) => overlapping(span.line.marks, span)).map((part) => part.word);
}

/** A decided word keeps the candidates of the mark beneath it, and its place in either order. */
function decided(answer) {
  const [mark] = marksUnder(answer);
  const isSame = mark?.hasSpans(answer);
  const parts = answer.map((span, k) => ({ ...span, entry: isSame ? mark.parts[k].entry : null }));
  return new Word(parts, { reviewed: true, marked: Boolean(mark), rank: mark?.rank });
}

/** How many of some words are marked, how many of those are checked, and how many others are. */
function progressOf(words) {
  const counts = { marked: 0, checked: 0, others: 0 };
  for (const word of words) {
    if (word.marked) counts.marked++;
    if (word.reviewed) counts[word.marked ? "checked" : "others"]++;
  }
  return counts;
}

// Decisions kept in the browser between visits.

/**
 * Each decision has a key of its own, `ocrfix:FINGERPRINT:LINE:START`, under its file's fingerprint.
 * So a key press writes a few bytes however long the book is, and two tabs cannot wipe out each
 * other's work. The value lists the spans as `[line, start, end, text]`, with lines counted from 0.
 */
class Memory {
  /** Whether another tab has decided something about these documents since this one opened. */
  stale = false;
  /** The stored answers that the page's own report contradicts, each with its key. */
  disputed = new Map();
  /** Why a stored answer was left out, for each that the document cannot take. */
  refusals = [];
  #keys = new WeakMap();
  #reported = new Set();

  /** `onFailure` is called when the browser's storage is forbidden or full. */
  constructor({ sources, folder, edition }, onFailure) {
    this.edition = edition;
    this.onFailure = onFailure;
    /** For each fingerprint, the files through which its lines are counted, with their lengths. */
    this.files = new Map([
      ...Object.entries(folder.fingerprints).map(([fingerprint, absent]) => {
        return [fingerprint, folder.files.filter((_, k) => !absent.includes(k))];
      }),
      ...sources.map(({ fingerprint, file }) => [fingerprint, [[file, Infinity]]]),
    ]);
    this.placeKey = `ocrfix-place:${sources[0]?.fingerprint}`;
    addEventListener("storage", ({ key }) => {
      const [kind, fingerprint] = key?.split(":") ?? [];
      if (kind !== "ocrfix-place" && this.files.has(fingerprint)) this.stale = true;
    });
  }

  /** Give a review the answers of its report and the stored ones, and store what it takes next. */
  attach(review, answers) {
    const isWithdrawn = (answer) => this.#get(keyOf(answer, "ocrfix-withdrawn")) === this.edition;
    this.#reported = new Set(review.decide(answers.filter((answer) => !isWithdrawn(answer))));
    for (const key of this.#use(Object.keys)?.sort() ?? []) {
      const [kind, fingerprint] = key.split(":");
      if (kind === "ocrfix" && this.files.has(fingerprint)) this.#restore(review, key, fingerprint);
    }
    review.forgetHistory();
    review.listeners.push((removed, added) => this.#record(removed, added));
  }

  /** Drop the disputed answers from storage, and return them. */
  takeDisputed() {
    const answers = [...this.disputed].map(([key, answer]) => (this.#set(key, null), answer));
    this.disputed.clear();
    return answers;
  }

  get order() {
    return this.#get("ocrfix:order");
  }

  set order(name) {
    this.#set("ocrfix:order", name);
  }

  /** Where the reviewer stands in each order, as `[file, line, start]`. */
  get places() {
    return JSON.parse(this.#get(this.placeKey) ?? "{}");
  }

  set places(places) {
    this.#set(this.placeKey, JSON.stringify(places));
  }

  #restore(review, key, fingerprint) {
    const answer = JSON.parse(this.#get(key)).map(([index, start, end, text]) => {
      const [file, number] = placeOfLine(this.files.get(fingerprint), index);
      return { line: review.documents.lineAt(file, number), start, end, text };
    });
    const refusal = review.refusalOf(answer);
    if (refusal) return review.isAudit || this.refusals.push(refusal);
    const covered = answer.flatMap(partsAt).map((part) => part.word);
    const reported = covered.find((word) => this.#reported.has(word));
    const texts = answer.map((span) => span.text);
    if (!reported) {
      this.#record(covered, []);
      this.#keys.set(review.decide([answer])[0], key);
    } else if (reported.hasSpans(answer) && sameReading(reported.reading, texts)) {
      this.#keys.set(reported, key);
    } else {
      this.disputed.set(key, answer);
    }
  }

  /** An answer that came with the page would return on the next visit, so its removal is noted. */
  #record(removed, added) {
    for (const word of removed) {
      if (this.#keys.has(word)) this.#set(this.#keys.get(word), null);
      if (this.#reported.has(word)) this.#set(keyOf(word.parts, "ocrfix-withdrawn"), this.edition);
    }
    for (const word of added.filter((word) => word.reviewed)) {
      if (this.#reported.has(word)) this.#set(keyOf(word.parts, "ocrfix-withdrawn"), null);
      const spans = word.parts.map(({ line, start, end, text }) => [
        line.number - 1,
        start,
        end,
        text,
      ]);
      this.#keys.set(word, keyOf(word.parts));
      this.#set(keyOf(word.parts), JSON.stringify(spans));
    }
  }

  #get(key) {
    return this.#use((storage) => storage.getItem(key));
  }

  #set(key, value) {
    this.#use((storage) =>
      value === null ? storage.removeItem(key) : storage.setItem(key, value),
    );
  }

  #use(job) {
    try {
      return job(localStorage);
    } catch (error) {
      if (!(error instanceof DOMException)) throw error;
      this.onFailure();
    }
  }
}

function keyOf([{ line, start }], kind = "ocrfix") {
  return `${kind}:${line.source.fingerprint}:${line.number - 1}:${start}`;
}

/** The file and the number of a line that is counted from 0 through several files. */
function placeOfLine(files, index) {
  for (const [file, length] of files) {
    if (index < length) return [file, index + 1];
    index -= length;
  }
}

// Decisions kept in the browser between visits.

/**
 * Each decision has a key of its own, under the document's fingerprint. So a key press writes a few
 * bytes however long the book is, and two tabs cannot wipe out each other's work.
 */
class Memory {
  /** Whether another tab has decided something about this document since this one opened. */
  stale = false;

  /** `onFailure` is called when the browser's storage is forbidden or full. */
  constructor(fingerprint, onFailure) {
    this.prefix = `ocrfix:${fingerprint}:`;
    this.onFailure = onFailure;
    addEventListener("storage", (event) => {
      if (event.key?.startsWith(this.prefix)) this.stale = true;
    });
  }

  /** Put the stored decisions into a review, and store those that it takes from now on. */
  attach(review) {
    this.#use((storage) => {
      const keys = Object.keys(storage).filter((key) => key.startsWith(this.prefix));
      const answers = keys.map((key) =>
        JSON.parse(storage.getItem(key)).map(([index, start, end, text]) => {
          return { line: review.lines[index], start, end, text };
        }),
      );
      review.decide(answers);
      review.forgetHistory();
    });
    review.listeners.push((removed, added) => this.#record(removed, added));
  }

  get order() {
    return this.#use((storage) => storage.getItem("ocrfix:order"));
  }

  set order(name) {
    this.#use((storage) => storage.setItem("ocrfix:order", name));
  }

  #record(removed, added) {
    const key = ({ parts: [first] }) => `${this.prefix}${first.line.index}:${first.start}`;
    this.#use((storage) => {
      for (const word of removed) storage.removeItem(key(word));
      for (const word of added.filter((word) => word.reviewed)) {
        const spans = word.parts.map(({ line, start, end, text }) => [line.index, start, end, text]);
        storage.setItem(key(word), JSON.stringify(spans));
      }
    });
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

// The field in which a word is typed. All that is known about the typing is here.

/** Once it is open, the editor ends only by `close`: neither a click nor the focus has a say. */
class Editor {
  #field = byId("field");
  /**
   * The `word` being typed and the text that it `stood` as. While the `key` that opened the editor
   * may still be a letter of the word, it belongs where the selection from `start` to `end` was.
   * Typing `hasBegun` with the first input, and `isHasty` if that followed the key at once.
   */
  #draft = null;

  /** `letters` are the document's own, commonest first. `onInput` is told of each change. */
  constructor(letters, onInput) {
    this.letters = letters;
    this.onInput = onInput;
    this.#field.addEventListener("input", () => onInput());
    this.#field.addEventListener("beforeinput", ({ inputType }) => {
      if (!this.isOpen || this.#draft.hasBegun) return;
      this.#draft.hasBegun = true;
      const { selectionStart, selectionEnd } = this.#field;
      const { start, end } = this.#draft;
      const isOverSelection = selectionStart === start && selectionEnd === end;
      if (!isOverSelection || !inputType.endsWith("Text")) this.#draft.key = "";
    });
  }

  get isOpen() {
    return Boolean(this.#draft);
  }

  /** Whether closing it would lose something. */
  get hasWork() {
    return this.isOpen && this.#field.value !== this.#draft.stood;
  }

  get word() {
    return this.#draft.word;
  }

  get reading() {
    return typedReading(this.#field.value, this.word);
  }

  /** Open on a word with all of it selected, or only the part `half`, so that typing replaces it. */
  open(word, { half = null, isJoin = false, key = "" } = {}) {
    const parts = printed(word);
    this.#field.value = parts.join(LINE_END);
    byId("letters").replaceChildren(...this.#letterButtons(word));
    byId("panel").classList.add("editing");
    this.focus();
    const k = parts.length > 1 ? word.parts.findIndex((part) => part.line === half?.line) : -1;
    let [start, end] = [0, this.#field.value.length];
    if (k >= 0) {
      start = parts.slice(0, k).reduce((sum, part) => sum + part.length + 1, 0);
      end = start + (k < parts.length - 1 ? stemOf(parts[k]) : parts[k]).length;
    }
    this.#field.setSelectionRange(start, end);
    this.#draft = { word, key, start, end, stood: isJoin ? null : this.#field.value };
  }

  /** What has been typed so far is now this decided word. */
  goOnWith(word) {
    this.#draft = { word, key: "", stood: this.#field.value };
  }

  close() {
    this.#draft = null;
    byId("panel").classList.remove("editing");
  }

  focus() {
    this.#field.focus({ preventScroll: true });
  }

  insert(text) {
    this.#draft.hasBegun = true;
    this.#field.setRangeText(text, this.#field.selectionStart, this.#field.selectionEnd, "end");
    this.onInput();
  }

  noteHaste() {
    this.#draft.isHasty = true;
  }

  /**
   * "east", typed straight off, opens the editor with its E and leaves "ast". Where that may have
   * happened, this gives the text with the letter and without it, and otherwise null.
   */
  twoMeanings(documents) {
    const { word, key, start, end, stood, hasBegun, isHasty } = this.#draft;
    if (!key) return null;
    const typed = this.#field.value;
    const rest = typed.slice(hasBegun ? start : end);
    const meanings = [typed.slice(0, start) + key + rest, typed];
    if (!hasBegun) return lettersOf(stood).length <= 2 && stood !== key ? meanings : null;
    if (/^\p{Ll}\p{Lu}/u.test(key + rest)) return null;

    const readings = word.choices.map((choice) => printed(word, choice).join(LINE_END));
    const [withKey, without] = meanings.map((text) =>
      Math.min(...readings.map((reading) => editDistance(text, reading))),
    );
    if (withKey < without) return meanings;
    if (!isHasty) return null;
    const isPossible = withKey === without || typed === readings[0];
    return isPossible || documents.hasWord(key + rest) ? meanings : null;
  }

  /** Take one of the two meanings. */
  mean(text) {
    this.#field.value = text;
    this.#draft.key = "";
  }

  /** The letters that are forms of this word's come first: polytonic Greek has too many to search. */
  #letterButtons(word) {
    const base = (text) => text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "");
    const own = base(word.choices.flat().join(""));
    const isNear = (letter) => own.includes(base(letter));
    const byBase = (a, b) => own.indexOf(base(a)) - own.indexOf(base(b));
    const letters = [
      ...this.letters.filter(isNear).sort(byBase),
      ...this.letters.filter((c) => !isNear(c)),
    ];
    return letters.map((letter) => commandButton("insert", letter, "", letter));
  }
}

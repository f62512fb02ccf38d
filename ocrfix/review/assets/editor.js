// The field in which a word is typed. All that is known about the typing is here.

/** Once it is open, the editor ends only by `close`: neither a click nor the focus has a say. */
class Editor {
  #field = byId("field");
  /** The `word` being typed, the text that it `stood` as, and the `key` that opened the editor. */
  #draft = null;

  /** `letters` are the document's own, commonest first. `onInput` is told of each change. */
  constructor(letters, onInput) {
    this.letters = letters;
    this.onInput = onInput;
    this.#field.addEventListener("input", () => onInput());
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
    this.#draft = { word, key, stood: isJoin ? null : this.#field.value };
    byId("letters").replaceChildren(...this.#letterButtons(word));
    byId("panel").classList.add("editing");
    this.focus();
    const k = parts.length > 1 ? word.parts.findIndex((part) => part.line === half?.line) : -1;
    if (k < 0) return this.#field.select();
    const start = parts.slice(0, k).reduce((sum, part) => sum + part.length + 1, 0);
    const stem = k < parts.length - 1 ? stemOf(parts[k]) : parts[k];
    this.#field.setSelectionRange(start, start + stem.length);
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
    this.#field.setRangeText(text, this.#field.selectionStart, this.#field.selectionEnd, "end");
    this.onInput();
  }

  /**
   * "east", typed straight off, opens the editor with its E and leaves "ast". Where the word's
   * readings suggest that, this gives the text with its first letter back, and does so only once.
   */
  takeDoubt() {
    const { word, key } = this.#draft;
    const typed = this.#field.value;
    const [initial] = lettersOf(typed.toLowerCase());
    const starts = word.choices.map(([text]) => lettersOf(text.toLowerCase()));
    this.#draft.key = "";
    if (key && !this.hasWork && lettersOf(typed).length === 1 && typed !== key) return key;
    if (!key || !initial || starts.some(([first]) => first === initial)) return null;
    const fits = ([first, second]) => first === key.toLowerCase() || second === initial;
    return starts.some(fits) ? key + typed : null;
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

// The view by confusion: all the open cases of "f for s" in one list, to be accepted together.

const CARDS_AT_ONCE = 60;

/** The reading that the list offers for a word: ocrfix's change, or else its best other candidate. */
const proposalFor = (word) => (word.changed ? word.reading : word.choices[1]);

/** Only cases that have been on the screen are accepted, however long the list is. */
class ConfusionView {
  #chosen = null;
  #cases = [];
  #seen = new Set();
  /** The reviewer's own ticks and unticks, which hold in every list that the word is in. */
  #ticks = new WeakMap();
  #wordOfCard = new WeakMap();
  #observer = new IntersectionObserver((changes) => this.#notice(changes), {
    root: byId("cases"),
    threshold: 0.8,
  });

  /** `confusions` are pairs of what was read and what is proposed, which entries refer to by number. */
  constructor(review, confusions) {
    this.review = review;
    this.confusions = confusions;
    byId("cases").addEventListener("change", ({ target }) => {
      this.#ticks.set(this.#wordOfCard.get(target.closest(".case")), target.checked);
      this.#count();
    });
  }

  /** The answers for the cases that are ticked and have been seen. */
  get answers() {
    const words = this.#cases.filter((word) => this.#seen.has(word) && this.#isTicked(word));
    return words.map((word) => word.readAs(proposalFor(word)));
  }

  /** Show a confusion by its number: by default the last one shown, or else the commonest. */
  show(number = this.#chosen) {
    const groups = this.#groups();
    this.#chosen = groups.some(([own]) => own === number) ? number : groups[0]?.[0];
    const cases = groups.find(([own]) => own === this.#chosen)?.[1] ?? [];
    const byTick = (a, b) => this.#isTicked(b) - this.#isTicked(a) || ORDERS.reading(a, b);
    [this.#cases, this.#seen] = [cases.sort(byTick), new Set()];
    byId("kinds").replaceChildren(
      ...groups.slice(0, 300).map((group) => this.#kindButton(...group)),
    );
    this.#observer.disconnect();
    byId("cases").replaceChildren();
    byId("cases").scrollTop = 0;
    this.#addCards();
    this.#count();
  }

  tickAll(isTicked) {
    for (const word of this.#cases) this.#ticks.set(word, isTicked);
    for (const box of byId("cases").querySelectorAll("input")) box.checked = isTicked;
    this.#count();
  }

  wordOfCase(k) {
    return this.#cases[k];
  }

  /** A reading that ocrfix itself did not take starts without a tick. */
  #isTicked(word) {
    return this.#ticks.get(word) ?? word.changed;
  }

  #groups() {
    const groups = new Map();
    for (const word of this.review.words) {
      if (word.reviewed) continue;
      const numbers = word.parts.flatMap((part) => part.entry.confusions ?? []);
      if (!numbers.length || obstacleTo(word.readAs(proposalFor(word)))) continue;
      for (const number of new Set(numbers)) {
        if (!groups.has(number)) groups.set(number, []);
        groups.get(number).push(word);
      }
    }
    return [...groups].sort((a, b) => b[1].length - a[1].length || a[0] - b[0]);
  }

  #kindButton(number, words) {
    const [read, proposed] = this.confusions[number].map((text) =>
      text.trim() ? quoted([text.replaceAll(" ", "␣")]) : text ? "a space" : "nothing",
    );
    const label = [
      element("span", {}, read, " for ", proposed),
      element("small", {}, formatted(words.length)),
    ];
    const button = commandButton("showConfusion", number, "", ...label);
    button.ariaPressed = number === this.#chosen;
    return button;
  }

  #addCards() {
    const first = byId("cases").children.length;
    const words = this.#cases.slice(first, first + CARDS_AT_ONCE);
    const cards = words.map((word, k) => this.#card(word, first + k));
    byId("cases").append(...cards.map(([card]) => card));
    for (const [card, windows] of cards) {
      for (const [view, part] of windows) view.show(part);
      this.#observer.observe(card);
    }
  }

  #card(word, k) {
    const [before, after] = [word.original, proposalFor(word)].map((reading) =>
      printed(word, reading),
    );
    const windows = word.parts
      .filter(hasBox)
      .map((part) => [new ScanView(this.review.documents, "word"), part]);
    const label = element(
      "label",
      {},
      element("input", { type: "checkbox", checked: this.#isTicked(word) }),
      withDifferenceMarked(after, before),
      element("div", { className: "crops" }, ...windows.map(([view]) => view.node)),
      element("p", { dir: "auto" }, surroundings(word.parts[0], 8)),
    );
    const visit = commandButton("visitCase", k, "", "↗");
    visit.title = visit.ariaLabel = "Show in the text";
    const card = element("div", { className: "case" }, label, visit);
    this.#wordOfCard.set(card, word);
    return [card, windows];
  }

  #notice(changes) {
    const cards = changes
      .filter((change) => change.intersectionRatio >= 0.8)
      .map((change) => change.target);
    for (const card of cards) this.#seen.add(this.#wordOfCard.get(card));
    if (cards.includes(byId("cases").lastChild)) this.#addCards();
    this.#count();
  }

  #count() {
    const [ready, unseen] = [this.answers.length, this.#cases.length - this.#seen.size];
    byId("accept-cases").textContent = `Accept ${formatted(ready)} ticked`;
    byId("accept-cases").disabled = !ready;
    byId("unseen").textContent = unseen ? `${formatted(unseen)} more to see` : "";
  }
}

// What the keys and buttons do.

const data = JSON.parse(byId("data").textContent);
const review = new Review(data.sources);
review.mark(wordsOfEntries(data.entries, review));
const memory = new Memory(data.fingerprint, () => (byId("warning").hidden = false));
memory.attach(review);
const view = new TextView(byId("text"), review);

/** The selected word, and the part of it from which the arrow keys move on. */
let current = null;
let cursor = null;
/** The last marked word visited: a detour to a plain word does not lose the place in the queue. */
let bookmark = null;
/** The word in the editor, which after a join is wider than the selected one. */
let editing = null;
/** The answers that would repeat the last decision on its identical cases. */
let repeats = [];
let unsaved = false;

function select(word, part = word.parts[0]) {
  [current, cursor] = [word, part];
  if (word.marked) bookmark = word;
  showWord(word, view.isRightToLeft(part));
  view.select(word);
}

function selectSpan(span) {
  if (!span) return;
  const word = review.wordAt(span);
  select(word, word.parts.find((part) => part.line === span.line));
}

function say(message, answers = []) {
  repeats = answers;
  showOutcome(message, answers.length);
}

function placeInQueue() {
  return byId("order").value === "reading" ? current : bookmark;
}

/** Select the next undecided word, going round at the end. Returns whether there is one. */
function advance(from = placeInQueue()) {
  const order = ORDERS[byId("order").value];
  const open = (word) => !word.reviewed;
  const word = review.following(from, order, open) ?? review.following(null, order, open);
  if (word) select(word);
  return Boolean(word);
}

function step(direction) {
  const order = ORDERS[byId("order").value];
  const word = review.following(placeInQueue(), (a, b) => direction * order(a, b));
  if (word) select(word);
  else say(`There is no marked word ${direction > 0 ? "after" : "before"} this one.`, repeats);
}

function refusesLocked({ parts }) {
  const locked = parts.some(({ line, start, end }) => line.isLocked(start, end));
  if (locked) say("The document’s format does not allow this word to change.");
  return locked;
}

function answer(word, reading) {
  if (!sameReading(reading, word.original) && refusesLocked(word)) return;
  const [decision] = review.decide([word.readAs(reading)]);
  const message = describeDecision(decision);
  if (decision.marked) [current, bookmark] = [decision, decision];
  // After a plain word the selection stays, since its neighbours are often wrong as well.
  if (!decision.marked) select(decision);
  else message.push(moveOn());
  say(message, review.casesLike(decision).map((other) => other.readAs(reading)));
}

/** Leave a word that has been decided. Returns what to tell the reader about that. */
function moveOn() {
  if (advance()) return "";
  selectSpan(cursor);
  return " · Every marked word is checked: press Save.";
}

/** Select what now stands at the cursor, after a step that may have decided it. */
function refresh() {
  if (!current) return "";
  const wasOpen = current.marked && !current.reviewed;
  selectSpan(cursor);
  return wasOpen && current.reviewed ? moveOn() : "";
}

function edit(word, reading) {
  if (refusesLocked(word)) return;
  editing = word;
  openEditor(reading);
}

const wordActions = {
  next: () => step(1),
  previous: () => step(-1),
  right: () => selectSpan(review.spanBeside(cursor, view.isRightToLeft(cursor) ? -1 : 1)),
  left: () => selectSpan(review.spanBeside(cursor, view.isRightToLeft(cursor) ? 1 : -1)),
  accept: () => answer(current, current.reading),
  type: () => edit(current, current.reading),
  cancel: closeEditor,

  choose(key) {
    if (current.choices[key]) answer(current, current.choices[key]);
  },

  join() {
    const span = cursor.line.spanFrom(cursor.end, 1);
    const parts = span ? [...current.parts, ...review.wordAt(span).parts] : [];
    if (parts.length !== 2) return say("Only two words within one line can be joined.");
    const [first, second] = parts;
    edit(new Word([{ line: first.line, start: first.start, end: second.end }]), [
      first.text + second.text,
    ]);
  },

  repeat() {
    if (!repeats.length) return;
    const { length } = review.decide(repeats);
    say(`Gave the same answer to ${counted(length, "more case")}${refresh()}`);
  },

  undo() {
    const words = review.undo();
    if (!words.length) return say("There is nothing to undo.");
    const { line, start } = words[0].parts[0];
    selectSpan(line.spanFrom(start, 1));
    say(`Undid ${counted(words.length, "decision")}.`);
  },
};

const pageActions = {
  load: () => byId("file").click(),

  help() {
    byId("help").showModal();
    byId("help-title").focus();
  },

  order() {
    byId("order").selectedIndex = 1 - byId("order").selectedIndex;
    reorder();
  },

  save() {
    const report = new Blob([writeReport(review)], { type: "application/jsonl" });
    const link = element("a", { href: URL.createObjectURL(report), download: data.reportName });
    link.click();
    unsaved = false;
    const { checked, others } = review.progress;
    say(`Saved ${counted(checked + others, "decision")} as ${data.reportName}.`);
  },
};

function run(action, key) {
  if (action in pageActions) pageActions[action]();
  else if (current) wordActions[action](key);
}

function reorder() {
  memory.order = byId("order").value;
  advance(null);
  say(`${byId("order").selectedOptions[0].text}.`);
}

async function load(file) {
  try {
    const answers = readAnswers(await file.text(), review);
    if (!answers.length) throw new ReportError("it holds no decisions");
    review.decide(answers);
    say(`Loaded ${counted(answers.length, "decision")} from ${file.name}${refresh()}`);
  } catch (error) {
    if (!(error instanceof ReportError)) throw error;
    say(`${file.name} was not loaded: ${error.message}.`);
  }
}

/** Called by the page after each batch of crops, which it holds in the element before the call. */
function takeCrops() {
  const batch = document.currentScript.previousElementSibling;
  for (const crop of JSON.parse(batch.textContent)) {
    const line = review.lineAt(crop.file, crop.line);
    line.crop = crop;
    if (current?.parts.some((part) => part.line === line)) {
      showScan(current.parts, view.isRightToLeft(cursor));
    }
  }
  batch.remove();
}

const KEYS = {
  ArrowDown: "next",
  ArrowUp: "previous",
  ArrowRight: "right",
  ArrowLeft: "left",
  Enter: "accept",
  e: "type",
  j: "join",
  a: "repeat",
  u: "undo",
  l: "order",
  "?": "help",
};
const CONTROL_KEYS = { s: "save", o: "load", z: "undo" };

/** The key's letter or digit, by its position where the layout (Hebrew, AZERTY) gives another. */
function keyOf({ key, code }) {
  if (/^[a-z\d]$/i.test(key)) return key.toLowerCase();
  if (key.length > 1 || key === "?") return key;
  return /^(?:Key|Digit)(.)$/.exec(code)?.[1].toLowerCase() ?? key;
}

addEventListener("keydown", (event) => {
  if (event.altKey || event.isComposing || byId("help").open) return;
  const key = keyOf(event);
  const control = event.ctrlKey || event.metaKey;
  let action = /^\d$/.test(key) && !control ? "choose" : (control ? CONTROL_KEYS : KEYS)[key];
  if (event.target.closest("#editor") && action !== "save") {
    action = key === "Escape" ? "cancel" : null;
  }
  const isNative =
    (key === "Enter" && event.target.matches("button, select")) ||
    (key.startsWith("Arrow") && event.target.matches("select"));
  if (!action || isNative) return;
  event.preventDefault();
  // A key held down may move, but must not pass words off as checked.
  if (event.repeat && !key.startsWith("Arrow")) return;
  if (action !== "save") byId("text").focus({ preventScroll: true });
  run(action, Number(key));
});

addEventListener("click", (event) => {
  const button = event.target.closest("[data-action]");
  if (button) {
    // Give the focus back, or the next Enter would press this button again.
    byId("text").focus({ preventScroll: true });
    run(button.dataset.action, Number(button.dataset.key));
  } else if (getSelection().isCollapsed || !byId("editor").hidden) {
    selectSpan(view.spanAt(event));
  }
});

byId("editor").addEventListener("submit", (event) => {
  event.preventDefault();
  byId("text").focus({ preventScroll: true });
  answer(editing, typedReading());
});

byId("order").addEventListener("change", () => {
  byId("text").focus({ preventScroll: true });
  reorder();
});

byId("file").addEventListener("change", async ({ target }) => {
  if (target.files.length) await load(target.files[0]);
  target.value = "";
});

const atRisk = () => unsaved && !byId("warning").hidden;
addEventListener("beforeunload", (event) => atRisk() && event.preventDefault());
addEventListener("focus", () => memory.stale && !atRisk() && location.reload());

review.listeners.push(() => {
  unsaved = true;
  showProgress(review.progress);
});

byId("order").value = memory.order ?? "reading";
byId("scan").hidden = !data.hasScans;
showProgress(review.progress);
if (!advance(null) && review.lines.length) {
  selectSpan(review.spanBeside({ line: review.lines[0], start: 0, end: 0 }, 1));
}
say(current ? "Choose the right reading, or click any word to correct it." : "There is no text.");
byId("text").focus({ preventScroll: true });

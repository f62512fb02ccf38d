// What the keys and buttons do.

/** Whether anything was decided since the page was opened or saved. */
let isUnsaved = false;

const isAtRisk = () => editor.hasWork || (isUnsaved && !byId("warning").hidden);

/** Take in what another tab has decided, when nothing would be lost by that. */
function catchUp() {
  if (memory.stale && !isAtRisk()) location.reload();
}

/** Decide a word and return the decision, or else say at the control `anchor` why that cannot be. */
function decide(word, reading, anchor) {
  if (word.reviewed && sameReading(word.reading, reading)) return word;
  const refusal = review.refusalOf(word.readAs(reading));
  return refusal ? refuse(anchor, refusal) : review.decide([word.readAs(reading)])[0];
}

/** Decide the typed word for a command, which runs again if a question has to be answered first. */
function decideTyped(command) {
  const meanings = editor.twoMeanings(documents);
  return meanings ? showMeanings(meanings, command) : decide(editor.word, editor.reading, "field");
}

/** Leave a word, if it has been decided. */
function moveOn(decision) {
  if (!decision) return;
  editor.close();
  if (decision.marked) at.word = at.bookmark = decision;
  // After a plain word the selection stays, since its neighbours are often wrong as well.
  if (!decision.marked || !advance()) select(decision);
  say(...describeDecision(decision));
  offer(decision);
}

function edit(word, anchor, options) {
  if (word.parts.some((part) => part.line.isLocked(part))) return refuse(anchor, LOCKED);
  editor.open(word, options);
  judgeTyping();
}

/** Say at once what the typing will give, or why it cannot be used. */
function judgeTyping() {
  const { word, reading } = editor;
  const refusal = review.refusalOf(word.readAs(reading));
  if (refusal) refuse("field", refusal);
  else clearRefusal();
  if (reading.length === 1) return say("Enter uses what you type, and Esc cancels.");
  const parts = printed(word, reading).map((part) => quoted([part]));
  say(...parts.flatMap((part, k) => [k ? " and on the next line " : "This gives ", part]));
}

/** Close the editor unless that would lose typing. Returns whether it is closed. */
function leaveEditor() {
  if (editor.hasWork) refuse("field", "First use what you typed (Enter), or cancel it (Esc).");
  else if (editor.isOpen) editorCommands.cancel();
  return !editor.isOpen;
}

function retrace(words, verb) {
  selectAt(words[0].parts[0]);
  say(`${verb} ${counted(words.length, "decision")}.`);
}

/** These need a selected word, and a closed editor. */
const wordCommands = {
  next: () => step(1),
  previous: () => step(-1),
  right: () => selectAt(documents.spanBeside(at.part, 1)),
  left: () => selectAt(documents.spanBeside(at.part, -1)),
  accept: () => moveOn(decide(at.word, at.word.reading, "accept")),

  choose(key) {
    const reading = at.word.choices[key];
    if (reading) moveOn(decide(at.word, reading, "readings"));
    else refuse("readings", `There is no reading ${key}. To type a number, press E first.`);
  },

  /** `key` is the letter that was pressed for it, if any. */
  type(key) {
    const alone = (part) => !review.isAudit && part.word.parts.length === 1 && part;
    const parts = review.isAudit ? at.word.parts : withOtherHalves(at.word.parts, alone);
    const word = parts.length > at.word.parts.length ? new Word(parts) : at.word;
    edit(word, "type", { half: at.pointed ? at.part : null, key });
  },

  join() {
    const word = !review.isAudit && joinedWithNext(at.word);
    if (word) edit(word, "join", { isJoin: true });
    else if (review.isAudit) refuse("type", "An audit joins no words. Type the right reading.");
    else refuse("join", "No word follows on this line.");
  },

  repeat() {
    const answers = at.last ? review.repeatsOf(at.last) : [];
    if (!answers.length) return refuse("repeat", "There are no identical cases to answer.");
    review.decide(answers);
    refresh();
    say(`Gave the same answer to ${counted(answers.length, "more case")}.`);
  },

  uncheck() {
    const { word } = at;
    if (!word.reviewed)
      return refuse("uncheck", "This word is not checked. To delete it, press E and empty it.");
    review.uncheck(word);
    selectAt(at.part);
    say("Took back the answer on ", quoted(word.original));
  },

  undo() {
    const words = review.undo();
    if (words.length) retrace(words, "Undid");
    else refuse("undo", "There is nothing to undo.");
  },

  redo() {
    const words = review.redo();
    if (words.length) retrace(words, "Redid");
    else refuse("redo", "There is nothing to redo.");
  },

  order(name = at.order === "reading" ? "likeliest" : "reading") {
    if (!review.isAudit) setOrder(name);
  },

  load: () => byId("file").click(),
  files: () => showFiles(documents),

  visitFile(k) {
    const source = documents.sources[k];
    const isOpenThere = (word) => !word.reviewed && word.parts[0].line.source === source;
    const word = review.following(null, ORDERS[at.order], isOpenThere);
    byId("files").close();
    if (word) select(word);
    else source.lines.some((line) => selectAt(review.isAudit ? line.parts[0] : { line, start: 0 }));
  },

  confusions() {
    byId("accepted").replaceChildren();
    openDialog("confusions");
    confusions.show();
  },

  showConfusion: (number) => confusions.show(Number(number)),
  tickCases: (all) => confusions.tickAll(all === "all"),

  acceptCases() {
    const message = `Accepted ${counted(review.decide(confusions.answers).length, "case")}.`;
    refresh();
    say(message);
    byId("accepted").replaceChildren(message, commandButton("undoCases", "", "", "Undo"));
    confusions.show();
  },

  undoCases() {
    wordCommands.undo();
    byId("accepted").replaceChildren();
    confusions.show();
  },

  visitCase(k) {
    byId("confusions").close();
    select(confusions.wordOfCase(k));
  },

  settleDispute(winner) {
    const answers = memory.takeDisputed();
    if (winner === "browser") review.decide(answers);
    byId("dispute").close();
    refresh();
  },
};

/** These need an open editor. */
const editorCommands = {
  insert: (text) => editor.insert(text),
  use: () => moveOn(decideTyped("use")),

  mean(text) {
    byId("meanings").close();
    editor.mean(text);
    run(byId("meanings").dataset.then);
  },

  cancel() {
    editor.close();
    say();
  },
};

/** These leave the editor open: an Enter that was meant for it must not accept another word. */
const pageCommands = {
  help: () => openDialog("help"),
  page: () => data.hasPages && scans.togglePage(),
  enlargeLine: (step) => scans.enlarge("line", Number(step)),
  enlargePage: (step) => scans.enlarge("page", Number(step)),

  save() {
    if (editor.hasWork) {
      const decision = decideTyped("save");
      if (!decision) return byId("refusal").prepend("Not saved. ");
      editor.goOnWith(decision);
      select(decision);
    }
    const report = new Blob([writeReport(documents, data.drawnFrom)], {
      type: "application/jsonl",
    });
    element("a", { href: URL.createObjectURL(report), download: data.reportName }).click();
    isUnsaved = false;
    byId("finished").hidden = true;
    const { checked, others } = progressOf(review.words);
    say(`Saved ${counted(checked + others, "decision")} as ${data.reportName}.`);
  },
};

function run(command, value) {
  clearRefusal();
  if (command in pageCommands) {
    pageCommands[command](value);
  } else if (command in editorCommands) {
    editorCommands[command](value);
    catchUp();
  } else if (at.word && leaveEditor()) {
    wordCommands[command](value);
  }
}

function load(name, report) {
  try {
    const answers = readAnswers(report, documents);
    const refusals = answers.map((answer) => review.refusalOf(answer));
    const taken = answers.filter((_, k) => !refusals[k]);
    if (taken.length) review.decide(taken);
    refresh();
    say(`Loaded ${counted(taken.length, "decision")} from ${name}.`);
    reportLeftOut(refusals.filter(Boolean), "of its answers");
  } catch (error) {
    if (!(error instanceof ReportError)) throw error;
    say();
    refuse("load", `${name} was not loaded: ${error.message}.`);
  }
}

function reportLeftOut(refusals, whose) {
  if (refusals.length)
    refuse("load", `Left out ${formatted(refusals.length)} ${whose}. ${refusals[0]}`);
}

// The panel under the text, and what the page tells the reviewer.

function showWord(word, { line }, showsScore) {
  const notes = [line.source.file, `line ${formatted(line.number)}`];
  if (showsScore && word.marked && !word.reviewed) {
    notes.push(`${Math.min(Math.round(100 * word.score), 99)}% likely to be right`);
  }
  const { choices } = word;
  byId("state").textContent = word.state;
  byId("place").textContent = notes.filter(Boolean).join(" · ");
  byId("uncheck").disabled = !word.reviewed;
  const row = byId("readings");
  row.replaceChildren(...choices.map((reading, key) => choiceButton(word, reading, key)));
  const standing = row.querySelector("[aria-pressed=true]");
  row.scrollLeft = standing.offsetLeft + standing.offsetWidth - row.clientWidth;

  const keyed = choices.map((reading, key) => `${key}: ${spelled(reading)}`);
  byId("spoken").textContent =
    `${spelled(word.reading)}. ${word.state}, line ${line.number}. ` +
    `Original ${keyed.join(", ")}. In: ${surroundings(word.parts[0], 30)}`;
}

/** A span with the words that lie within `reach` characters of it. */
function surroundings({ line, start, end }, reach) {
  const from = line.spanFrom(Math.max(start - reach, 0), 1)?.start ?? start;
  const to = line.spanFrom(Math.min(end + reach, line.length - 1), -1)?.end ?? end;
  return line.slice(from, to);
}

function choiceButton(word, reading, key) {
  const label = withDifferenceMarked(printed(word, reading), printed(word, word.original));
  const button = commandButton(
    "choose",
    key,
    "choice",
    element("kbd", { ariaHidden: "true" }, key),
    label,
  );
  const names = word.supportFor(reading).map((name) => data.labels[name]);
  const witnesses = [...(key ? [] : ["original"]), ...names].join(", ");
  if (witnesses) button.append(element("small", { title: witnesses }, witnesses));
  button.setAttribute("aria-keyshortcuts", key);
  button.setAttribute("aria-pressed", sameReading(reading, word.reading));
  return button;
}

function describeProgress({ marked, checked, others }) {
  const count = marked
    ? `${formatted(checked)} of ${formatted(marked)} checked`
    : "Nothing is marked";
  return others ? `${count}, and ${counted(others, "other word")}` : count;
}

function showProgress(progress) {
  const { marked, checked } = progress;
  byId("count").textContent = describeProgress(progress);
  Object.assign(byId("progress"), { max: marked || 1, value: checked });
  byId("finished").hidden = !marked || checked < marked;
}

/** Say what just happened. */
function say(...message) {
  byId("message").replaceChildren(...message);
}

function describeDecision(word) {
  const [before, after] = [word.original, word.reading].map((reading) =>
    quoted(printed(word, reading)),
  );
  return word.changed ? ["Changed ", before, " to ", after] : ["Kept ", before];
}

/** Offer to give a decided word's answer to its identical cases, if there are any. */
function showOffer(word, cases) {
  byId("repeat").hidden = !cases;
  if (!cases) return;
  const label = [quoted(word.reading), ` for ${counted(cases, "identical case")}`];
  byId("repeat").lastChild.replaceChildren(...label);
}

/** Say why something was not done, at the control that was meant to do it. */
function refuse(anchor, ...message) {
  const note = byId("refusal");
  note.replaceChildren(...message);
  note.hidden = false;
  const isShown = byId(anchor).offsetParent;
  const { left, top, bottom } = byId(isShown ? anchor : "accept").getBoundingClientRect();
  const fitsBelow = bottom + note.offsetHeight + 4 < innerHeight;
  note.style.left = `${Math.max(8, Math.min(left, innerWidth - note.offsetWidth - 8))}px`;
  note.style.top = `${fitsBelow ? bottom + 4 : top - note.offsetHeight - 4}px`;
}

function clearRefusal() {
  byId("refusal").hidden = true;
}

function openDialog(id) {
  byId(id).showModal();
  byId(id).querySelector("h2").focus();
}

/** Ask which of two texts was meant. Only 1 or 2 answers, since the typist may not be looking. */
function showMeanings(texts, then) {
  const keyed = (text, k) => [element("kbd", { ariaHidden: "true" }, k + 1), quoted([text])];
  const buttons = texts.map((text, k) => commandButton("mean", text, "choice", ...keyed(text, k)));
  byId("meaning-list").replaceChildren(...buttons);
  byId("meanings").dataset.then = then;
  openDialog("meanings");
}

function showFiles({ sources }) {
  const rows = sources.map((source, k) => {
    const words = new Set(source.lines.flatMap((line) => line.parts.map((part) => part.word)));
    const progress = progressOf(words);
    const name = element("bdi", {}, source.file);
    const bar = element("progress", {
      max: progress.marked || 1,
      value: progress.marked ? progress.checked : 1,
    });
    return commandButton(
      "visitFile",
      k,
      "",
      name,
      element("small", {}, describeProgress(progress)),
      bar,
    );
  });
  byId("file-list").replaceChildren(...rows);
  openDialog("files");
}

/** Ask whose answers stand, where the browser's differ from those of the page's report. */
function showDispute(answers) {
  const rows = answers.slice(0, 200).map((answer) => {
    const [stored, { line }] = [new Word(answer), answer[0]];
    const reported = answer.flatMap(partsAt).map((part) => part.text);
    const place = [line.source.file, `line ${formatted(line.number)}`].filter(Boolean).join(" · ");
    const cells = [place, ...[stored.original, reported, stored.reading].map(quoted)];
    return element("tr", {}, ...cells.map((cell) => element("td", {}, cell)));
  });
  byId("dispute-count").textContent = counted(answers.length, "word");
  byId("dispute-list").replaceChildren(...rows);
  openDialog("dispute");
}

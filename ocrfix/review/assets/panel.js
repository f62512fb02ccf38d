// The panel under the text: the selected word's line of the scan, its readings, and the editor.

const byId = (id) => document.getElementById(id);
const formatted = new Intl.NumberFormat("en").format;
const counted = (count, noun) => `${formatted(count)} ${noun}${count === 1 ? "" : "s"}`;
const spelled = (reading) => reading.join(" ").trim() || "(deleted)";

function showWord(word, rightToLeft) {
  const { line } = word.parts[0];
  const notes = [line.source.file, `line ${formatted(line.number)}`];
  if (word.marked && !word.reviewed) {
    notes.push(`${Math.min(Math.round(100 * word.score), 99)}% likely to be right`);
  }
  byId("state").textContent = stateOf(word);
  byId("place").textContent = notes.filter(Boolean).join(" · ");
  byId("readings").replaceChildren(...word.choices.map((_, key) => choiceButton(word, key)));
  byId("readings").querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest" });
  showScan(word.parts, rightToLeft);
  closeEditor();

  const choices = word.choices.map((reading, key) => `${key}: ${spelled(reading)}`);
  byId("spoken").textContent =
    `${spelled(word.reading)}. ${stateOf(word)}, line ${line.number}. ` +
    `Original ${choices.join(", ")}. In: ${surroundings(word.parts[0])}`;
}

function surroundings({ line, start, end }) {
  const from = line.spanFrom(Math.max(start - 30, 0), 1)?.start ?? start;
  const to = line.spanFrom(Math.min(end + 30, line.length - 1), -1)?.end ?? end;
  return line.slice(from, to);
}

function choiceButton(word, key) {
  const reading = word.choices[key];
  const button = element(
    "button",
    { type: "button", className: "choice" },
    element("kbd", { ariaHidden: "true" }, key),
    element("bdi", {}, ...withDifferenceMarked(spelled(reading), spelled(word.original))),
  );
  if (key === 0) button.append(element("small", {}, "original"));
  Object.assign(button.dataset, { action: "choose", key });
  button.setAttribute("aria-keyshortcuts", key);
  button.setAttribute("aria-pressed", sameReading(reading, word.reading));
  return button;
}

/** Readings often differ in one stroke, so point at what lies between their common ends. */
function withDifferenceMarked(text, original) {
  const [mine, theirs] = [text, original].map((word) => word.match(/\P{M}\p{M}*|\p{M}+/gu));
  const shortest = Math.min(mine.length, theirs.length);
  let [head, tail] = [0, 0];
  while (head < shortest && mine[head] === theirs[head]) head++;
  while (head + tail < shortest && mine.at(-1 - tail) === theirs.at(-1 - tail)) tail++;
  const piece = (start, end) => mine.slice(start, end).join("");
  const end = mine.length - tail;
  return [piece(0, head), element("u", {}, piece(head, end)), piece(end)];
}

function showScan(parts, rightToLeft) {
  const strips = parts.map((part) => scanStrip(part, rightToLeft)).filter(Boolean);
  byId("scan").replaceChildren(...strips);
  for (const strip of strips) {
    const box = strip.querySelector(".box");
    strip.scrollLeft = box.offsetLeft + (box.offsetWidth - strip.clientWidth) / 2;
  }
}

function scanStrip(part, rightToLeft) {
  const { number, crop } = part.line;
  if (!crop) return null;
  const image = element("img", { src: crop.image, alt: `Line ${number} of the scan` });
  const frame = element("div", { className: "frame" }, image, boxAround(part, crop, rightToLeft));
  frame.style.aspectRatio = `${crop.width} / ${crop.height}`;
  return element("div", { className: "strip" }, frame);
}

/** Where a file boxes only whole lines or phrases, the word's place is guessed by its characters. */
function boxAround({ line, start, end }, { words, width, height }, rightToLeft) {
  const boxes = words.filter(([from, to]) => from < end && start < to);
  if (!boxes.length) boxes.push([0, line.length, 0, 0, width, height]);
  const [from, to, left, top, right, bottom] = ["min", "max", "min", "min", "max", "max"].map(
    (pick, k) => Math[pick](...boxes.map((box) => box[k])),
  );
  const spare = [start - from, to - end].map((n) => (Math.max(n, 0) * (right - left)) / (to - from));
  const [spareLeft, spareRight] = rightToLeft ? spare.reverse() : spare;
  const box = element("div", { className: spareLeft || spareRight ? "box guessed" : "box" });
  box.style.inset = [
    top / height,
    1 - (right - spareRight) / width,
    1 - bottom / height,
    (left + spareLeft) / width,
  ]
    .map((share) => `${100 * share}%`)
    .join(" ");
  return box;
}

function showProgress({ marked, checked, others }) {
  const count = marked ? `${formatted(checked)} of ${formatted(marked)} checked` : "Nothing is marked";
  byId("count").textContent = others ? `${count}, and ${counted(others, "other word")}` : count;
  Object.assign(byId("progress"), { max: marked || 1, value: checked });
}

/** Say what just happened, and offer to repeat it where there are identical cases. */
function showOutcome(message, cases = 0) {
  byId("message").replaceChildren(...[message].flat());
  byId("repeat").hidden = !cases;
  byId("repeat").lastChild.textContent = `Same for ${counted(cases, "identical case")}`;
}

function describeDecision(word) {
  const quoted = (reading) => element("bdi", { className: "quoted" }, spelled(reading));
  if (!word.changed) return ["Kept ", quoted(word.original)];
  return ["Changed ", quoted(word.original), " to ", quoted(word.reading)];
}

/** Ask for a reading: one field for each part of the word. */
function openEditor(reading) {
  const fields = reading.map((value, k) =>
    element("input", {
      value,
      dir: "auto",
      spellcheck: false,
      autocapitalize: "off",
      autocomplete: "off",
      ariaLabel: reading.length > 1 ? `Part ${k + 1} of the broken word` : "The right reading",
    }),
  );
  byId("fields").replaceChildren(...fields);
  byId("editor").hidden = false;
  byId("readings").hidden = true;
  fields[0].focus();
  fields[0].select();
}

function typedReading() {
  return [...byId("fields").children].map((field) => field.value.split(SPACE).join(" ").trim());
}

function closeEditor() {
  byId("editor").hidden = true;
  byId("readings").hidden = false;
}

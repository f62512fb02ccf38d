// Where the reviewer stands, and how that moves.

/**
 * The selected `word`, the `part` of it from which the arrows move on, and whether that part was
 * `pointed` at by a click. The `bookmark` is the last marked word visited, so that a detour to a
 * plain word does not lose the place in the queue. Each `order` keeps its own place in `places`.
 * `last` is the decided word whose answer can be repeated.
 */
const at = {
  word: null,
  part: null,
  pointed: false,
  bookmark: null,
  order: review.isAudit || memory.order === "likeliest" ? "likeliest" : "reading",
  places: memory.places,
  last: null,
};

function select(word, part = word.parts[0], pointed = false) {
  Object.assign(at, { word, part, pointed }, word.marked && { bookmark: word });
  if (word.marked || at.order === "reading") {
    const { line, start } = part;
    memory.places = at.places = {
      ...at.places,
      [at.order]: [line.source.file, line.number, start],
    };
  }
  view.select(word, part);
  showWord(word, part, !review.isAudit);
  scans.show(word, part);
}

/** Select the word that stands at a place in a line. Returns whether there is one. */
function selectAt(place, pointed = false) {
  if (!place?.line) return false;
  const { line, start } = place;
  const span = partsAt({ line, start, end: start + 1 })[0] ?? line.spanFrom(start, 1);
  const word = span && wordAt(span);
  if (!word || (review.isAudit && !word.marked)) return false;
  select(
    word,
    word.parts.find((part) => part.line === line),
    pointed,
  );
  return true;
}

function placeInQueue() {
  return at.order === "reading" ? at.word : at.bookmark;
}

/** Select the next undecided word, going round at the end. Returns whether there is one. */
function advance(from = placeInQueue()) {
  const open = (word) => !word.reviewed;
  const order = ORDERS[at.order];
  const word = review.following(from, order, open) ?? review.following(null, order, open);
  if (word) select(word);
  return Boolean(word);
}

/** Go to the next marked word (`direction` is 1) or the one before (-1), decided or not. */
function step(direction) {
  const word = review.following(placeInQueue(), (a, b) => direction * ORDERS[at.order](a, b));
  if (word) select(word);
  else if (direction > 0) refuse("next", "There is no marked word after this one.");
  else refuse("previous", "There is no marked word before this one.");
}

/** Select what now stands here after a step, and move on if the step decided it. */
function refresh() {
  if (!at.word) return;
  const wasOpen = at.word.marked && !at.word.reviewed;
  selectAt(at.part);
  if (wasOpen && at.word.reviewed) advance();
}

/** Go to where the reviewer last stood in the present order, or else to its beginning. */
function resume() {
  byId("order").value = at.order;
  const [file, number, start] = at.places[at.order] ?? [];
  if (selectAt({ line: documents.lineAt(file, number), start }) || advance(null) || at.word) return;
  documents.lines.some((line) => selectAt(line.parts[0]) || selectAt({ line, start: 0 }));
}

function setOrder(order) {
  memory.order = at.order = order;
  resume();
  say(`${byId("order").selectedOptions[0].text}.`);
}

function offer(word) {
  at.last = word;
  showOffer(word, word && review.repeatsOf(word).length);
}

/** A function that brings back the present decisions, selection and order. */
function checkpoint() {
  const [before, restoreReview] = [{ ...at }, review.checkpoint()];
  return () => {
    restoreReview();
    if (at.order !== before.order) byId("order").value = memory.order = before.order;
    Object.assign(at, before);
    select(at.word, at.part, at.pointed);
    offer(at.last);
    say();
  };
}

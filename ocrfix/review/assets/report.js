// Words to and from a report: the JSON Lines format that `ocrfix apply` reads.

/** A report that cannot be loaded, with a message for the reader. */
class ReportError extends Error {}

/** Gather entries into the parts of words: those of one file that share a `group` are one. */
function wordsOfEntries(entries, documents) {
  const groups = new Map();
  for (const entry of entries) {
    const key = entry.group == null ? entry : JSON.stringify([entry.file, entry.group]);
    if (!groups.has(key)) groups.set(key, []);
    const { start, end, text } = entry;
    groups
      .get(key)
      .push({ line: documents.lineAt(entry.file, entry.line), start, end, text, entry });
  }
  return [...groups.values()].map((parts) => parts.sort(byPlace));
}

const isAnswer = (parts) => parts.every(({ entry }) => entry.reviewed === true);

/** The page's own entries: the corrector's marks, and the answers that a person had given. */
function marksAndAnswers(entries, documents) {
  const [marks, answers] = [[], []];
  for (const parts of wordsOfEntries(entries, documents)) {
    if (isAnswer(parts)) {
      answers.push(parts);
      // Unchecked, it is a doubtful word again, unless it was only the reviewer who joined it.
      const isJoin = ({ line, start, end, entry }) =>
        !entry.candidates.length && SPACE.test(line.slice(start, end));
      const asRead = parts.map((part) => ({ ...part, text: null }));
      if (!parts.some(isJoin)) marks.push(new Word(asRead, { marked: true, doubtful: true }));
    } else {
      const doubtful = parts.some(({ entry }) => entry.doubtful);
      const score = Math.min(...parts.map(({ entry }) => entry.score));
      marks.push(new Word(parts, { marked: true, doubtful, score, rank: parts[0].entry.rank }));
    }
  }
  return [marks, answers];
}

/**
 * Every marked and decided word, so that applying the report gives the text as it is shown. An
 * audit's entries also keep what ocrfix had proposed, and how many changes they were drawn from.
 */
function writeReport(documents, drawnFrom) {
  const groups = new Map();
  const entries = documents.lines.flatMap((line) =>
    line.parts.map(({ start, end, ocr, text, entry, word }) => {
      if (word.parts.length > 1 && !groups.has(word)) groups.set(word, groups.size + 1);
      return {
        file: line.source.file ?? undefined,
        line: line.number,
        start,
        end,
        ocr,
        text,
        doubtful: word.doubtful,
        candidates: entry?.candidates ?? [],
        support: entry?.support,
        score: word.score,
        group: groups.get(word),
        reviewed: word.reviewed || undefined,
        ...(drawnFrom && { proposed: entry.text, drawn_from: drawnFrom }),
      };
    }),
  );
  return entries.map((entry) => `${JSON.stringify(entry)}\n`).join("");
}

/**
 * The answers that a person gave in a report. One entry that does not fit refuses them all. Those
 * about files that are not on the page have no line.
 */
function readAnswers(report, documents) {
  const [entries, elsewhere] = [[], []];
  report.split(/\r\n|\r|\n/).forEach((row, k) => {
    if (!row.trim()) return;
    const entry = parseEntry(row, k + 1);
    if (entry.file && !documents.holds(entry.file)) elsewhere.push(entry);
    else if (fits(entry, documents.lineAt(entry.file, entry.line))) entries.push(entry);
    else throw new ReportError(`its line ${k + 1} does not fit this document`);
  });
  if (elsewhere.length && !entries.length) throw new ReportError("it is about other files");
  const answers = wordsOfEntries(entries, documents).filter(isAnswer);
  answers
    .flat()
    .sort(byPlace)
    .forEach((span, k, spans) => {
      if (spans[k - 1]?.line === span.line && spans[k - 1].end > span.start) {
        throw new ReportError(`two of its entries overlap on line ${span.line.number} of the text`);
      }
    });
  if (!answers.length) throw new ReportError("it holds no decisions");
  return [...answers, ...elsewhere.filter((entry) => entry.reviewed).map(() => [{ line: null }])];
}

function parseEntry(row, number) {
  try {
    const entry = JSON.parse(row);
    const numbers = [entry.line, entry.start, entry.end];
    if (numbers.every(Number.isInteger) && typeof entry.text === "string") return entry;
  } catch {
    // Refused below, like any other row that is no entry.
  }
  throw new ReportError(`its line ${number} is not an entry of a report`);
}

function fits({ start, end, ocr }, line) {
  return line && start >= 0 && start < end && end <= line.length && line.slice(start, end) === ocr;
}

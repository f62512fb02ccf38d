// Words to and from a report: the JSON Lines format that `ocrfix apply` reads.

/** A report that cannot be loaded, with a message for the reader. */
class ReportError extends Error {}

/** Gather entries into words: those of one file that share a `group` are the parts of one. */
function wordsOfEntries(entries, review) {
  const groups = new Map();
  for (const entry of entries) {
    const key = entry.group == null ? entry : JSON.stringify([entry.file, entry.group]);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(entry);
  }
  return [...groups.values()].map((group) => {
    const parts = group.map((entry) => ({ ...entry, line: lineOf(entry, review) }));
    return new Word(parts.sort(byPlace), {
      marked: true,
      doubtful: group.some((entry) => entry.doubtful),
      reviewed: group.every((entry) => entry.reviewed === true),
      score: Math.min(...group.map((entry) => entry.score)),
    });
  });
}

function lineOf(entry, review) {
  return review.lineAt(entry.file ?? null, entry.line);
}

/** Every marked and decided word, so that applying the report gives the text as it is shown. */
function writeReport(review) {
  const groups = new Map();
  const entries = review.lines.flatMap((line) =>
    line.parts.map(({ start, end, ocr, text, candidates, word }) => {
      if (word.parts.length > 1 && !groups.has(word)) groups.set(word, groups.size + 1);
      return {
        file: line.source.file ?? undefined,
        line: line.number,
        start,
        end,
        ocr,
        text,
        doubtful: word.doubtful,
        candidates,
        score: word.reviewed ? 1 : word.score,
        group: groups.get(word),
        reviewed: word.reviewed || undefined,
      };
    }),
  );
  return entries.map((entry) => `${JSON.stringify(entry)}\n`).join("");
}

/** The answers that a person gave in a report. One entry that does not fit refuses them all. */
function readAnswers(report, review) {
  const entries = [];
  report.split(/\r\n|\r|\n/).forEach((row, k) => {
    if (!row.trim()) return;
    const entry = parseEntry(row, k + 1);
    if (!fits(entry, lineOf(entry, review))) {
      throw new ReportError(`its line ${k + 1} does not fit this document`);
    }
    entries.push(entry);
  });
  const answers = wordsOfEntries(entries, review)
    .filter((word) => word.reviewed)
    .map((word) => word.readAs(word.reading));
  answers.flat().sort(byPlace).forEach((span, k, spans) => {
    if (spans[k - 1]?.line === span.line && spans[k - 1].end > span.start) {
      throw new ReportError(`two of its entries overlap on line ${span.line.number} of the text`);
    }
  });
  return answers;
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

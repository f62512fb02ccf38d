// The page's parts, set up from its data.

const data = JSON.parse(byId("data").textContent);
const documents = new Documents(data.sources);
const [marks, reported] = marksAndAnswers(data.entries, documents);
const review = new Review(documents, marks, Boolean(data.drawnFrom));
const memory = new Memory(data, () => (byId("warning").hidden = false));
memory.attach(review, reported);

const view = new TextView(byId("text"), review);
const scans = new Scans(documents);
const confusions = new ConfusionView(review, data.confusions);
const editor = new Editor(data.letters, () => judgeTyping());

/** Called by the page after each scan, which it holds in the element before the call. */
function takeScan() {
  const node = document.currentScript.previousElementSibling;
  const scan = JSON.parse(node.textContent);
  for (const number in scan.lines) documents.lineAt(scan.file, number).scan = scan;
  if (at.word?.parts.some((part) => part.line.scan === scan)) scans.redraw();
  node.remove();
}

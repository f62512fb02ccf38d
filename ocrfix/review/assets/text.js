// The running text. All of it is in the page, so that the browser can search it, but in blocks that
// are laid out only when they come into view; a decision redraws one row.

/** A longer line is shown as several rows, or a book without line ends would be redrawn whole. */
const ROW_CHARACTERS = 1500;
const BLOCK_CHARACTERS = 3000;
const CHARACTERS_ACROSS = 80;

class TextView {
  #rowsOfLine = new Map();
  #rowOfNode = new WeakMap();
  #selected = null;
  #part = null;

  constructor(root, review) {
    this.root = root;
    this.documents = review.documents;
    const content = document.createDocumentFragment();
    let block, room, height;
    for (const line of this.documents.lines) {
      const { file, lines } = line.source;
      if (line === lines[0]) {
        if (file) content.append(element("h2", {}, file));
        room = 0;
      }
      this.#rowsOfLine.set(line, this.#makeRows(line));
      for (const row of this.#rowsOfLine.get(line)) {
        if (room <= 0) {
          block = content.appendChild(element("div", { className: "block" }));
          [room, height] = [BLOCK_CHARACTERS, 0];
        }
        block.append(row.node);
        if (review.isAudit && line !== lines[0] && !line.source.byNumber[line.number - 1]) {
          row.node.classList.add("after-gap");
        }
        room -= Math.max(row.end - row.start, CHARACTERS_ACROSS);
        height += Math.ceil((row.end - row.start + 1) / CHARACTERS_ACROSS);
        if (room <= 0 || line === lines.at(-1)) {
          block.style.setProperty("--rows", height);
        }
      }
    }
    root.append(content);
    review.listeners.push((removed, added) => this.#redraw([...removed, ...added]));
    new ResizeObserver(() => this.#reveal()).observe(root);
  }

  select(word, part) {
    const before = this.#selected;
    [this.#selected, this.#part] = [word, part];
    this.#redraw(before ? [before, word] : [word]);
    this.#reveal();
  }

  /** The span of the word that was clicked, if any. The blank around the words is none. */
  spanAt({ target, clientX, clientY }) {
    const row = this.#rowOfNode.get(target.closest(".row"));
    if (!row) return null;
    if (target !== row.node) return row.line.spanFrom(row.starts.get(target), 1);
    const caret =
      document.caretPositionFromPoint?.(clientX, clientY) ??
      document.caretRangeFromPoint(clientX, clientY);
    const node = caret?.offsetNode ?? caret?.startContainer;
    if (node?.nodeType !== Node.TEXT_NODE || !row.starts.has(node)) return null;
    const range = new Range();
    range.selectNode(node);
    if (![...range.getClientRects()].some((box) => box.left <= clientX && clientX <= box.right))
      return null;
    const before = node.data.slice(0, caret.offset ?? caret.startOffset);
    const offset = row.starts.get(node) + [...before].length;
    return row.line.spanFrom(Math.min(offset, row.end - 1), -1);
  }

  #reveal() {
    const mark = this.#part && this.#rowsUnder(this.#part)[0].node.querySelector("[aria-current]");
    if (!mark) return;
    const [box, view] = [mark.getBoundingClientRect(), this.root.getBoundingClientRect()];
    const margin = view.height / 6;
    if (box.top < view.top + margin || box.bottom > view.bottom - margin) {
      mark.scrollIntoView({ block: "center" });
    }
  }

  #makeRows(line) {
    const rows = [];
    let start = 0;
    do {
      let end = Math.min(start + ROW_CHARACTERS, line.length);
      while (end < line.length && !line.isGap(end - 1)) end++;
      const row = { line, start, end, node: element("div", { className: "row" }) };
      if (this.documents.directionOf(line) < 0) row.node.dir = "rtl";
      if (line.head && covers(row, line.head) && hasImpliedMark(line.head))
        row.node.classList.add("hyphen");
      if (start === 0 && line.text.trim()) row.node.dataset.line = line.number;
      this.#rowOfNode.set(row.node, row);
      this.#draw(row);
      rows.push(row);
      start = end;
    } while (start < line.length);
    return rows;
  }

  #rowsUnder(span) {
    return overlapping(this.#rowsOfLine.get(span.line), span);
  }

  #redraw(words) {
    const rows = words.flatMap((word) => word.parts.flatMap((part) => this.#rowsUnder(part)));
    for (const row of new Set(rows)) this.#draw(row);
  }

  #draw(row) {
    const { line } = row;
    const parts = partsAt(row);
    const selected = this.#selected?.parts.find((part) => part.line === line);
    const isPlain = selected && !partsAt(selected).length;
    if (isPlain && this.#rowsUnder(selected).includes(row)) parts.push(selected);

    row.starts = new Map();
    let offset = row.start;
    const addText = (end) => {
      if (offset < end) row.starts.set(new Text(line.slice(offset, end)), offset);
    };
    for (const part of parts.sort(byPlace)) {
      addText(part.start);
      if (part.start >= row.start) row.starts.set(this.#markFor(part), part.start);
      offset = part.end;
    }
    addText(row.end);
    row.node.replaceChildren(...row.starts.keys());
  }

  #markFor({ word, ocr, text }) {
    const mark = element("mark", {}, text || ocr);
    if (word.reviewed) mark.className = "reviewed";
    else if (word.changed) mark.className = word.doubtful ? "changed doubtful" : "changed";
    else if (word.marked) mark.className = "doubtful";
    if (!text) mark.classList.add("deleted");
    mark.title = word.changed ? `${word.state}. Original: ${ocr}` : word.state;
    if (word === this.#selected) mark.setAttribute("aria-current", "true");
    return mark;
  }
}

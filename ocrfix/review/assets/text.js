// The running text. All of it is in the page, so that the browser can search it, but in blocks that
// are laid out only when they come into view; a decision redraws one row.

/** A longer line is shown as several rows, or a book without line ends would be redrawn whole. */
const ROW_CHARACTERS = 1500;
const BLOCK_CHARACTERS = 3000;
const CHARACTERS_ACROSS = 80;

/** Make an element. Children that are strings stay text, whatever they hold. */
function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function stateOf(word) {
  if (word.reviewed) return "Checked";
  if (word.changed) return word.doubtful ? "Changed, but doubtful" : "Changed";
  return word.marked ? "Doubtful" : "Not marked";
}

class TextView {
  #rowsOfLine = new Map();
  #rowOfNode = new WeakMap();
  #selected = null;

  constructor(root, review) {
    this.root = root;
    const content = document.createDocumentFragment();
    let block, room, height;
    for (const line of review.lines) {
      if (line.number === 1) {
        if (line.source.file) content.append(element("h2", {}, line.source.file));
        room = 0;
      }
      this.#rowsOfLine.set(line, this.#makeRows(line));
      for (const row of this.#rowsOfLine.get(line)) {
        if (room <= 0) {
          block = content.appendChild(element("div", { className: "block" }));
          [room, height] = [BLOCK_CHARACTERS, 0];
        }
        block.append(row.node);
        room -= Math.max(row.end - row.start, CHARACTERS_ACROSS);
        height += Math.ceil((row.end - row.start + 1) / CHARACTERS_ACROSS);
        if (room <= 0 || line.number === line.source.lines.length) {
          block.style.setProperty("--rows", height);
        }
      }
    }
    root.append(content);
    review.listeners.push((removed, added) => this.#redraw([...removed, ...added]));
  }

  select(word) {
    const before = this.#selected;
    this.#selected = word;
    this.#redraw(before ? [before, word] : [word]);
    const mark = this.root.querySelector("[aria-current]");
    const [box, view] = [mark.getBoundingClientRect(), this.root.getBoundingClientRect()];
    const margin = view.height / 6;
    if (box.top < view.top + margin || box.bottom > view.bottom - margin) {
      mark.scrollIntoView({ block: "center" });
    }
  }

  isRightToLeft(part) {
    return this.#rowsUnder(part)[0].node.matches(":dir(rtl)");
  }

  /** The span of the word that was clicked, if any. */
  spanAt({ target, clientX, clientY }) {
    const row = this.#rowOfNode.get(target.closest(".row"));
    if (!row) return null;
    if (target !== row.node) return row.line.spanFrom(row.starts.get(target), 1);
    const caret =
      document.caretPositionFromPoint?.(clientX, clientY) ??
      document.caretRangeFromPoint(clientX, clientY);
    const node = caret.offsetNode ?? caret.startContainer;
    if (node.nodeType !== Node.TEXT_NODE || !row.starts.has(node)) return null;
    const before = node.data.slice(0, caret.offset ?? caret.startOffset);
    const offset = row.starts.get(node) + [...before].length;
    return row.line.spanFrom(Math.min(offset, row.end - 1), -1);
  }

  #makeRows(line) {
    const rows = [];
    let start = 0;
    do {
      let end = Math.min(start + ROW_CHARACTERS, line.length);
      while (end < line.length && !line.isGap(end - 1)) end++;
      const row = { line, start, end, node: element("div", { className: "row", dir: "auto" }) };
      if (start === 0 && line.text.trim()) row.node.dataset.line = line.number;
      this.#rowOfNode.set(row.node, row);
      this.#draw(row);
      rows.push(row);
      start = end;
    } while (start < line.length);
    return rows;
  }

  #rowsUnder({ line, start, end }) {
    return this.#rowsOfLine.get(line).filter((row) => row.start < end && start < row.end);
  }

  #redraw(words) {
    const rows = words.flatMap((word) => word.parts.flatMap((part) => this.#rowsUnder(part)));
    for (const row of new Set(rows)) this.#draw(row);
  }

  #draw(row) {
    const { line } = row;
    const parts = line.partsWithin(row.start, row.end);
    const selected = this.#selected?.parts.find((part) => part.line === line);
    const isPlain = selected && !line.partsWithin(selected.start, selected.end).length;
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
    if (word.reviewed) mark.className = text ? "reviewed" : "reviewed deleted";
    else if (word.changed) mark.className = word.doubtful ? "changed doubtful" : "changed";
    else if (word.marked) mark.className = "doubtful";
    mark.title = word.changed ? `${stateOf(word)}. Original: ${ocr}` : stateOf(word);
    if (word === this.#selected) mark.setAttribute("aria-current", "true");
    return mark;
  }
}

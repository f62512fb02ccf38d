// Windows on the scan. A page comes in tiles, and a window makes images only of those that it shows.

const ENLARGEMENTS = [0.5, 0.7, 1, 1.5, 2, 3, 4];

/** A window that shows a part of a word, with its line or its whole page, and can be dragged. */
class ScanView {
  #sheet = element("div", { className: "sheet" });
  #box = element("div", { className: "box" });
  #scan = null;
  #shown = new Set();

  /** `fit` is "line", "word" or "page": what should fill the window. */
  constructor(documents, fit) {
    this.documents = documents;
    this.fit = fit;
    this.node = element("div", { className: "window", role: "img" }, this.#sheet);
    this.node.addEventListener("scroll", () => this.#fill());
    this.node.addEventListener("pointerdown", (event) => {
      const isOnSheet = event.pointerType === "mouse" && event.target !== this.node;
      if (isOnSheet && fit !== "word") this.node.setPointerCapture(event.pointerId);
    });
    this.node.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "mouse" || !this.node.hasPointerCapture(event.pointerId)) return;
      this.node.scrollBy(-event.movementX, -event.movementY);
    });
  }

  /** The part's line must have a scan, and the window must be in the page. */
  show(part, enlargement = 1) {
    const { scan, number } = part.line;
    if (scan !== this.#scan) {
      [this.#scan, this.#shown] = [scan, new Set()];
      this.#sheet.replaceChildren(this.#box);
    }
    const line = scan.lines[number];
    const box = line.box ? boxOf(part, line, this.documents.directionOf(part.line)) : null;
    const { clientWidth: width, clientHeight: height } = this.node;
    const zoom =
      enlargement * (this.fit === "page" ? width / scan.width : this.#lineZoom(line, box));
    this.node.ariaLabel = `Line ${number} of the scan`;
    Object.assign(this.#sheet.style, {
      width: `${zoom * scan.width}px`,
      height: `${zoom * scan.height}px`,
    });
    this.#box.hidden = !box;
    if (box) {
      this.#box.classList.toggle("guessed", box.isGuessed);
      this.#place(this.#box, box.edges);
    }
    // Without a box, the line's place among those of its page says roughly how far down it is.
    const depth = line.share * scan.height;
    const [left, top, right, bottom] = (box?.edges ?? [0, depth, scan.width, depth]).map(
      (x) => zoom * x,
    );
    let x = (left + right - width) / 2;
    if (this.fit === "line") {
      const [first, last] = [zoom * line.box[0] - 12, zoom * line.box[2] + 12 - width];
      x = last < first ? (first + last) / 2 : Math.min(Math.max(x, first), last);
    }
    this.node.scrollTo(x, (top + bottom - height) / 2);
    this.#fill();
  }

  /** A skewed line's box is tall, so go by the word's. A line that nearly fits is made to fit. */
  #lineZoom({ box: [left, top, right, bottom] }, { edges, isGuessed }) {
    const usual = this.#scan.lineHeight;
    const own = isGuessed ? Math.min(bottom - top, 2 * usual) : edges[3] - edges[1];
    const type = own > 1.25 * usual ? own : usual;
    const zoom = parseFloat(getComputedStyle(this.node).minHeight) / (1.45 * type);
    const span = this.fit === "word" ? edges[2] - edges[0] : right - left;
    const fitting = (this.node.clientWidth - 24) / span;
    if (fitting >= zoom || (fitting < 0.6 * zoom && this.fit === "line")) return zoom;
    // In steps, so that the print does not change its size with every line.
    return zoom * 0.9 ** Math.ceil(Math.log(fitting / zoom) / Math.log(0.9));
  }

  #place(node, [left, top, right, bottom]) {
    const { width, height } = this.#scan;
    const shares = [left / width, top / height, (right - left) / width, (bottom - top) / height];
    const [x, y, across, down] = shares.map((share) => `${100 * share}%`);
    Object.assign(node.style, { left: x, top: y, width: across, height: down });
  }

  #fill() {
    const { scrollLeft: x, scrollTop: y, clientWidth, clientHeight } = this.node;
    const zoom = this.#sheet.offsetWidth / this.#scan.width;
    for (const tile of this.#scan.tiles) {
      const [left, top, right, bottom] = tile.box.map((edge) => zoom * edge);
      const isInView = left < x + clientWidth && x < right && top < y + clientHeight && y < bottom;
      if (!isInView || this.#shown.has(tile)) continue;
      const image = element("img", { src: tile.image, alt: "", draggable: false });
      this.#place(image, tile.box);
      this.#box.before(image);
      this.#shown.add(tile);
    }
  }
}

/** Where a file boxes only whole lines or phrases, the word's place is guessed by its characters. */
function boxOf({ line, start, end }, { box, words }, direction) {
  const boxes = words.filter(([from, to]) => from < end && start < to);
  if (!boxes.length) boxes.push([0, line.length, ...box]);
  const [from, to, left, top, right, bottom] = ["min", "max", "min", "min", "max", "max"].map(
    (pick, k) => Math[pick](...boxes.map((box) => box[k])),
  );
  const spare = [start - from, to - end].map(
    (n) => (Math.max(n, 0) * (right - left)) / (to - from),
  );
  const [spareLeft, spareRight] = direction < 0 ? spare.reverse() : spare;
  return {
    edges: [left + spareLeft, top, right - spareRight, bottom],
    isGuessed: spareLeft + spareRight > 0,
  };
}

const hasBox = ({ line }) => Boolean(line.scan?.lines[line.number].box);

/** The selected word on the scan: its line in the panel and, on request, its page beside the text. */
class Scans {
  #enlargements = { line: 1, page: 1 };
  #word = null;
  #part = null;

  constructor(documents) {
    this.strips = [0, 1].map(() => new ScanView(documents, "line"));
    this.page = new ScanView(documents, "page");
    byId("strips").append(...this.strips.map((view) => view.node));
    byId("whole").prepend(this.page.node);
    const observer = new ResizeObserver(() => this.redraw());
    for (const id of ["strips", "whole"]) observer.observe(byId(id));
  }

  show(word, part) {
    [this.#word, this.#part] = [word, part];
    this.redraw();
  }

  redraw() {
    if (!this.#word) return;
    const parts = this.#word.parts
      .filter(hasBox)
      .filter((_, k, all) => k === 0 || k === all.length - 1);
    byId("strips").classList.toggle("empty", !parts.length);
    this.strips.forEach((view, k) => (view.node.hidden = !parts[k]));
    parts.forEach((part, k) => this.strips[k].show(part, this.#enlargements.line));
    this.page.node.hidden = !this.#part.line.scan;
    if (!byId("whole").hidden && this.#part.line.scan)
      this.page.show(this.#part, this.#enlargements.page);
  }

  /** `which` is "line" or "page", and `step` is 1 to enlarge it or -1 to shrink it. */
  enlarge(which, step) {
    const now = this.#enlargements[which];
    this.#enlargements[which] = ENLARGEMENTS[ENLARGEMENTS.indexOf(now) + step] ?? now;
    byId("strips").style.setProperty("--enlargement", this.#enlargements.line);
    this.redraw();
  }

  togglePage() {
    byId("whole").hidden = !byId("whole").hidden;
    byId("desk").classList.toggle("beside");
    byId("show-page").ariaPressed = !byId("whole").hidden;
    this.redraw();
  }
}

// Making elements and phrases.

const byId = (id) => document.getElementById(id);
const formatted = new Intl.NumberFormat("en").format;
const counted = (count, noun) => `${formatted(count)} ${noun}${count === 1 ? "" : "s"}`;
const spelled = (reading) => reading.join(" ").trim() || "(deleted)";
const quoted = (reading) => element("bdi", { className: "quoted" }, spelled(reading));

/** Make an element. Children that are strings stay text, whatever they hold. */
function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** A button that runs a command, with `value` as its argument. */
function commandButton(command, value, className, ...children) {
  const button = element("button", { type: "button", className }, ...children);
  Object.assign(button.dataset, { command, value });
  return button;
}

/** Readings often differ in one stroke, so point at what lies between their common ends. */
function withDifferenceMarked(reading, other) {
  const mine = lettersOf(spelled(reading));
  const [head, tail] = commonEnds(mine, lettersOf(spelled(other)));
  const piece = (start, end) => mine.slice(start, end).join("");
  const end = mine.length - tail;
  return element("bdi", {}, piece(0, head), element("u", {}, piece(head, end)), piece(end));
}

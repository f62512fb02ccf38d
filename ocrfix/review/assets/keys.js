// From keys to commands, and telling commands from a word that is typed straight off.

const KEYS = {
  ArrowDown: "next",
  ArrowUp: "previous",
  ArrowRight: "right",
  ArrowLeft: "left",
  Enter: "accept",
  Backspace: "uncheck",
  " ": "page",
  "?": "help",
};
const LETTER_KEYS = { e: "type", j: "join", a: "repeat", u: "undo", l: "order" };
const CONTROL_KEYS = { s: "save", o: "load", z: "undo", y: "redo" };

/** Milliseconds within which the next key may belong to the same word. */
const SAME_WORD = 800;
/** The same for E or J after U, since typing often follows an undo, and few words begin so. */
const SAME_WORD_AFTER_UNDO = 350;

/**
 * The last few keys that ran commands, but may yet turn out to begin a word, as U begins "until":
 * their `text`, the `time` of the last, the `word` that they began on, and how to `takeBack` all.
 * E has only its `time` and `isOpening`, since the editor sees to the rest.
 */
let burst = null;

/** The key's letter or digit, by its position where the layout (Hebrew, AZERTY) gives another. */
function nameOf({ key, code }) {
  if (/^[a-z\d]$/i.test(key)) return key.toLowerCase();
  return /^(?:Key|Digit)(.)$/.exec(code)?.[1].toLowerCase() ?? key;
}

function typeInstead(text, earlier) {
  editor.close();
  earlier?.takeBack();
  run("type");
  if (editor.isOpen) editor.insert((earlier?.text ?? "") + text);
}

/** A character, outside the editor: it runs its command if it has one, and otherwise is typed. */
function pressCharacter(event, earlier) {
  const { key, timeStamp: time } = event;
  const name = nameOf(event);
  const isDigit = /^\d$/.test(name) && (name === key || !event.shiftKey);
  const command = isDigit ? "choose" : !event.shiftKey && LETTER_KEYS[name];
  const isLetter = /\p{L}/u.test(key);
  const isIdle = isDigit && !at.word.choices[name];
  const mayBeFigure = (word) => !word.marked || /\d/.test(word.original.join(""));

  let goesOn = false;
  if (earlier?.isLetter) {
    const opensEditor = command === "type" || command === "join";
    const isRetyping = /^u+$/i.test(earlier.text) && time - earlier.time >= SAME_WORD_AFTER_UNDO;
    goesOn = !command || (opensEditor && !isRetyping);
  } else if (earlier) {
    goesOn = isIdle || (mayBeFigure(earlier.word) && (isDigit || !command));
  }
  if (goesOn) return typeInstead(key, earlier);
  if (!command || (isIdle && (isLetter || mayBeFigure(at.word)))) return typeInstead(key);

  if (command !== "type") {
    const start =
      earlier?.isLetter && isLetter ? earlier : { text: "", word: at.word, takeBack: checkpoint() };
    burst = { ...start, text: start.text + key, time, isLetter };
  }
  run(command, { choose: name, type: key }[command]);
  if (command === "type") burst = editor.isOpen ? { time, isOpening: true } : null;
}

/** Whether command keys that end in Enter or a space were a word: "all", or "a" for one letter. */
function isTypedWord({ text, word }) {
  const isOneLetter = /^[^ul]$/i.test(text) && lettersOf(spelled(word.original)).length === 1;
  return new Set(text).size > 1 || isOneLetter;
}

function pressInEditor(event, earlier, isCharacter) {
  const isCopy = (event.ctrlKey || event.metaKey) && nameOf(event) === "c";
  if (isCopy || ["Tab", "Control", "Meta"].includes(event.key)) return;
  editor.focus();
  const command = { Enter: "use", Escape: "cancel" }[event.key];
  // After J, "ust" makes "just", unless the joined word itself is being typed anew.
  const goesOn =
    earlier && isCharacter && !event.repeat && !editor.word.reading[0].startsWith(event.key);
  if (command) run(command);
  else if (earlier?.isOpening) return editor.noteHaste();
  else if (goesOn) typeInstead(event.key, earlier);
  else return;
  event.preventDefault();
}

function pressInQuestion(event) {
  const answer = byId("meaning-list").children[nameOf(event) - 1];
  if (answer) run("mean", answer.dataset.value);
  if (answer || event.ctrlKey || event.metaKey) event.preventDefault();
}

function press(event) {
  const { key, target } = event;
  if (event.isComposing || ["Shift", "AltGraph", "CapsLock"].includes(key)) return;
  const earlier = burst && event.timeStamp - burst.time < SAME_WORD ? burst : null;
  burst = null;
  const isComposed = event.getModifierState("AltGraph") || (event.altKey && /^[^ -~]$/u.test(key));
  const control = (event.ctrlKey || event.metaKey) && !isComposed;
  const isCharacter = /^.$/u.test(key) && !control && (isComposed || !event.altKey);
  let command = control ? CONTROL_KEYS[nameOf(event)] : KEYS[key];
  if (command === "undo" && event.shiftKey) command = "redo";
  const letters = earlier?.isLetter ? earlier : null;
  const endsWord = key === "Enter" || key === " ";

  // A key held down may move, but must not pass words off as checked.
  if (event.repeat && key === "Enter") return event.preventDefault();
  if (byId("meanings").open) return pressInQuestion(event);
  if (command !== "save" && document.querySelector("dialog[open]")) return;
  if (endsWord && target.matches("button, select")) return;
  const isForEditor = editor.isOpen && command !== "save" && command !== "load";
  if (isForEditor) return pressInEditor(event, earlier, isCharacter);
  if (key.startsWith("Arrow") && target.matches("select")) return;
  if (event.altKey && !isComposed) return;
  // An accent key or an input method goes on in the editor.
  if (at.word && ["Dead", "Process"].includes(key)) return typeInstead("", letters);
  if (!command && !isCharacter) return;

  event.preventDefault();
  if (event.repeat && !key.startsWith("Arrow")) return;
  if (endsWord && letters && isTypedWord(letters)) typeInstead(key === " " ? key : "", letters);
  else if (command) run(command);
  else if (at.word && isComposed) typeInstead(key, letters);
  else if (at.word) pressCharacter(event, earlier);
}

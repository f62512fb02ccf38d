// The page's events, and its first view.

/** Commands that may be clicked again at once, since they decide nothing. */
const REPEATABLE = ["next", "previous", "undo", "redo", "insert", "enlargeLine", "enlargePage"];
const DOUBLE_TAP = 350;
let lastClick = { command: null, time: -Infinity };

function click(event) {
  const { command, value } = event.target.closest("[data-command]")?.dataset ?? {};
  // The second click of a double click lands on the next word's buttons, which nobody has read.
  const isTap = event.pointerType === "touch" && event.timeStamp - lastClick.time < DOUBLE_TAP;
  const isMeant = command === lastClick.command && REPEATABLE.includes(command);
  burst = null;
  if ((event.detail > 1 || isTap) && !isMeant) return;
  lastClick = { command, time: event.timeStamp };
  if (command) return run(command, value);
  clearRefusal();
  const span = getSelection().isCollapsed && view.spanAt(event);
  if (span && leaveEditor()) selectAt(span, true);
}

/** Send the next key to the editor or the text: Enter must not press the last button again. */
function returnFocus() {
  if (document.querySelector("dialog[open]")) return;
  if (editor.isOpen) editor.focus();
  else byId("text").focus({ preventScroll: true });
}

addEventListener("keydown", (event) => {
  press(event);
  if (event.defaultPrevented) returnFocus();
});

addEventListener("click", (event) => {
  click(event);
  // Text that was dragged over stays selected, so that it can be copied.
  const isSelecting = !getSelection().isCollapsed && !event.target.closest("button");
  if (!isSelecting && !event.target.closest("select")) returnFocus();
});

// A letter's button must not take the focus, or a tablet would put its keyboard away.
byId("letters").addEventListener("mousedown", (event) => event.preventDefault());

for (const dialog of document.querySelectorAll("dialog"))
  dialog.addEventListener("close", returnFocus);

byId("order").addEventListener("change", ({ target }) => {
  run("order", target.value);
  target.value = at.order;
  returnFocus();
});

byId("file").addEventListener("change", async ({ target }) => {
  const [file] = target.files;
  const report = await file?.text();
  target.value = "";
  if (file && leaveEditor()) load(file.name, report);
});

addEventListener("beforeunload", (event) => isAtRisk() && event.preventDefault());
addEventListener("focus", catchUp);
addEventListener("resize", clearRefusal);

review.listeners.push(() => {
  isUnsaved = true;
  offer(null);
  showProgress(progressOf(review.words));
});

showProgress(progressOf(review.words));
if (data.hasPages && !data.hasLines) scans.togglePage();
resume();
if (!at.word) say("There is no text.");
else if (review.isAudit) say("Choose what is printed, whether or not ocrfix had it right.");
else say("Choose the right reading, or click any word to correct it.");
returnFocus();
reportLeftOut(memory.refusals, "of the answers in this browser");
if (memory.disputed.size) showDispute([...memory.disputed.values()]);

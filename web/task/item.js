// The screen of one conversation: its recording, its marks with undo, the time spent, and finishing it.
/* global task, make, button, counted, isTyping, playerFor, recordingPicker, lacksPicture, tickMarking, pressMarking */
/* exported itemScreen */

/** A longer time with no key, touch, scrolling or playing counts as this long. */
const LONGEST_PAUSE_SECONDS = 60;
const SECONDS_BETWEEN_KEEPING = 2;

/**
 * What the screen asks of the page.
 * @typedef {object} ItemHooks
 * @property {() => void} changed The answer has changed.
 * @property {() => void} keep Only the time spent or the place in the recording has.
 * @property {() => void} finish
 * @property {() => void} redraw
 * @property {AbortSignal} signal
 */

/**
 * @param {Item} item
 * @param {Work} work
 * @param {ItemHooks} hooks
 */
function itemScreen(item, work, hooks) {
  const { signal } = hooks;
  const player = item.recording ? playerFor(item.recording) : undefined;
  const picker = item.recording && !player ? [recordingPicker(item.recording, hooks.redraw)] : [];
  if (task.marking === "presses" && !player) return picker;

  const status = make("p", { role: "status", className: "muted" });
  /** @type {Mark[][]} */
  const history = [];
  /**
   * @param {Mark[]} marks
   * @param {string} message
   */
  function show(marks, message) {
    work.marks = marks;
    marking.refresh();
    status.textContent = `${message} ${counted(marks.length, "mark")}.`;
    hooks.changed();
  }
  function undo() {
    const before = history.pop();
    if (before) show(before, "Undone.");
    else status.textContent = "There is nothing to undo.";
  }
  /** @type {Marker} */
  const marker = {
    item,
    work,
    player,
    signal,
    described: hooks.changed,
    say: (message) => (status.textContent = message),
    setMarks(marks, message) {
      history.push(work.marks);
      show(marks, message);
    },
  };
  const marking = task.marking === "presses" && player ? pressMarking(marker, player) : tickMarking(marker);
  marking.refresh();
  status.textContent = `${counted(work.marks.length, "mark")}.`;
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.shiftKey || event.key.toLowerCase() !== "z" || isTyping(event)) return;
    event.preventDefault();
    undo();
  }, { signal });

  if (player) followPlayer(player, work, hooks);
  countTime(work, player, hooks);

  const bar = make("div", { className: "bar" }, ...marking.controls, make("div", { className: "row undo" }, status, button("Undo", undo)));
  const hint = make("p", { className: "muted" }, marking.hint);
  const parts = [hint, bar, marking.body, ...finishing(work, marking, hooks)];
  return [...picker, ...(player ? [guardPlayer(player, parts)] : []), ...parts];
}

/**
 * Says if the recording cannot be played. A film without its picture is not to be marked, so `parts` then go.
 * @param {HTMLMediaElement} player
 * @param {HTMLElement[]} parts
 */
function guardPlayer(player, parts) {
  const refusal = make("p", { role: "alert", className: "error" });
  player.onerror = () => (refusal.textContent = "This browser cannot play the recording. Try another browser.");
  function checkPicture() {
    if (!lacksPicture(player)) return;
    player.pause();
    for (const part of parts) part.hidden = true;
    refusal.textContent = "This browser plays the film without its picture, so it cannot be marked here. Try another browser.";
  }
  for (const type of ["loadeddata", "play"]) player.addEventListener(type, checkPicture);
  return refusal;
}

/**
 * Starts the recording where it was left, and notes how far it gets.
 * @param {HTMLMediaElement} player
 * @param {Work} work
 * @param {ItemHooks} hooks
 */
function followPlayer(player, work, { signal, keep }) {
  player.currentTime = work.position;
  player.addEventListener("timeupdate", () => (work.position = player.ended ? 0 : player.currentTime), { signal });
  player.addEventListener("pause", keep, { signal });
  player.addEventListener("ended", () => {
    work.isHeard = true;
    keep();
  }, { signal });
  signal.addEventListener("abort", () => player.pause());
}

/**
 * @param {Work} work
 * @param {HTMLMediaElement | undefined} player
 * @param {ItemHooks} hooks
 */
function countTime(work, player, { signal, keep }) {
  let lastActive = performance.now();
  let lastKept = work.seconds_spent;
  function count() {
    const now = performance.now();
    work.seconds_spent += Math.min((now - lastActive) / 1000, LONGEST_PAUSE_SECONDS);
    lastActive = now;
    if (work.seconds_spent - lastKept < SECONDS_BETWEEN_KEEPING) return;
    lastKept = work.seconds_spent;
    keep();
  }
  for (const type of ["keydown", "pointerdown", "wheel", "touchmove"]) addEventListener(type, count, { signal, passive: true });
  player?.addEventListener("timeupdate", () => player.paused || count(), { signal });
}

/**
 * @param {Work} work
 * @param {Marking} marking
 * @param {ItemHooks} hooks
 */
function finishing(work, marking, hooks) {
  const doubt = make("p", { role: "alert", className: "error" });
  function finish() {
    const undescribed = [...work.marks.map((mark) => mark.description), work.last_description].filter((words) => !words.trim());
    const lack = task.asks_descriptions && undescribed.length ? `No description yet for ${counted(undescribed.length, "segment")}.` : "";
    const warning = lack && `${lack} Add what is missing, or press again to finish as it is.`;
    const obstacle = marking.obstacle() || (warning === doubt.textContent ? "" : warning);
    doubt.textContent = obstacle;
    if (obstacle) return;
    work.finished = true;
    hooks.changed();
    hooks.finish();
  }
  return [doubt, make("div", { className: "row" }, button("I have finished this one", finish, "primary"))];
}

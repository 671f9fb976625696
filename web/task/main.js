// The page: which screen is up, the list of conversations, saving, and keeping in step with other tabs.
/* global task, make, button, counted, kept, newProgress, workOn, itemsOf, saveAnswer, itemScreen, welcomeScreen, instructionsText, identityForm */
(() => {
  /** @type {Progress | undefined} */
  let progress = kept.ofTab();
  let isKept = true;
  let savedAs = "";
  let leaving = new AbortController();

  const header = make("header");
  const main = make("main");
  const done = make("progress", { ariaLabel: "Items finished" });
  const tally = make("span");
  const notYou = button("", () => handOver(undefined), "not-you");
  const saving = make("p", { role: "status", className: "saving" });

  /** @param {Progress} progress */
  function showState(progress) {
    const items = itemsOf(progress);
    const finished = items.filter((index) => progress.work[index]?.finished).length;
    done.max = items.length;
    done.value = finished;
    notYou.textContent = `Not ${progress.person.name}?`;
    tally.textContent = `${finished} of ${items.length} finished`;
    const unsaved = isKept ? "Kept in this browser, but not yet saved as a file." : "This browser cannot keep your work. Save your answers before you close the page.";
    const state = progress.hasUnsavedChanges || (!isKept && !savedAs) ? unsaved : savedAs && `Saved as ${savedAs}. Send that file back.`;
    // A screen reader speaks each time that this is set.
    if (saving.textContent !== state) saving.textContent = state;
    saving.classList.toggle("error", !isKept && state === unsaved);
  }

  function keep() {
    if (!progress) return;
    isKept = kept.write(progress);
    showState(progress);
  }

  function changed() {
    if (progress) progress.hasUnsavedChanges = true;
    keep();
  }

  function save() {
    if (progress) savedAs = saveAnswer(progress);
    keep();
  }

  /** @param {Progress | undefined} next */
  function become(next) {
    progress = next;
    savedAs = "";
    if (next) keep();
    else kept.leave();
    history.replaceState(null, "", "#");
    draw();
  }

  /** @param {string} question */
  const mayLose = (question) => !progress?.hasUnsavedChanges || confirm(`Some of the work of ${progress.person.name} is in no saved file. ${question}`);

  /** @param {Progress | undefined} next */
  const handOver = (next) => (isKept || mayLose("Leave it?")) && become(next);

  /**
   * The others wait until the qualifying conversation is finished.
   * @param {Progress} progress
   * @param {number} index
   */
  function isOpen(progress, index) {
    const qualifying = task.items.findIndex((item) => item.qualifying);
    return qualifying < 0 || index === qualifying || Boolean(progress.work[qualifying]?.finished);
  }

  /** @param {Item} item */
  const titleOf = (item) => (item.qualifying ? `${item.name} (qualifying)` : item.name);
  const instructionsFold = () => make("details", {}, make("summary", {}, "Instructions"), instructionsText());

  /** @param {Progress} progress */
  function listScreen(progress) {
    const items = itemsOf(progress);
    /** @param {number} index */
    const entry = (index) => {
      const { finished, marks } = workOn(progress, index);
      const state = finished ? `Finished, ${counted(marks.length, "mark")}` : marks.length ? `Begun, ${counted(marks.length, "mark")}` : "To do";
      const title = titleOf(task.items[index]);
      const name = isOpen(progress, index) ? make("a", { href: `#item=${index + 1}`, dir: "auto" }, title) : make("span", { dir: "auto" }, title);
      const says = isOpen(progress, index) ? state : "After the qualifying one";
      return make("li", {}, name, make("span", { className: finished ? "finished" : "muted" }, says));
    };
    const next = items.find((index) => !progress.work[index]?.finished);
    const lead = next === undefined ? "You have finished. Save your answers, and send the file back." : "You can save and send your answers at any time. The last file that you save is the one that counts.";
    const onward = next === undefined ? button("Save the file to send back", save, "primary") : button(`Go to ${titleOf(task.items[next])}`, () => (location.hash = `item=${next + 1}`), "primary");
    return [
      make("h1", { dir: "auto" }, task.title),
      make("p", {}, lead),
      make("div", { className: "row" }, onward),
      make("ol", { className: "items panel", ariaLabel: "Your items" }, ...items.map(entry)),
      instructionsFold(),
      personFold(progress),
    ];
  }

  /** @param {Progress} progress */
  function personFold(progress) {
    const { person, share } = progress;
    const form = identityForm("Change", { person, share }, (next, share) => {
      if (next.id === person.id) become({ ...progress, person: next, share, hasUnsavedChanges: true });
      else handOver(newProgress(next, share));
    });
    const leave = button("Let someone else work here", () => handOver(undefined));
    const remove = button("Remove my work from this browser", () => {
      if (!mayLose("Remove it all the same?")) return;
      kept.remove(person);
      become(undefined);
    });
    const summary = make("summary", {}, `You are ${person.name}${share === null ? "" : `, with share ${share}`}`);
    return make("details", {}, summary, form, make("div", { className: "row" }, leave, remove));
  }

  /**
   * @param {Progress} progress
   * @param {number} index
   */
  function conversationScreen(progress, index) {
    const hooks = { changed, keep, redraw: draw, finish: () => (location.hash = ""), signal: leaving.signal };
    return [
      make("a", { href: "#" }, "‹ All items"),
      make("h1", { dir: "auto" }, titleOf(task.items[index])),
      instructionsFold(),
      ...itemScreen(task.items[index], workOn(progress, index), hooks),
    ];
  }

  function render() {
    leaving.abort();
    leaving = new AbortController();
    header.hidden = !progress;
    if (!progress) return main.replaceChildren(...welcomeScreen(become));
    const index = Number(new URLSearchParams(location.hash.slice(1)).get("item")) - 1;
    const isItem = itemsOf(progress).includes(index) && isOpen(progress, index);
    main.replaceChildren(...(isItem ? conversationScreen(progress, index) : listScreen(progress)));
    showState(progress);
  }

  function draw() {
    render();
    const heading = main.getElementsByTagName("h1")[0];
    heading.tabIndex = -1;
    heading.focus();
    scrollTo(0, 0);
  }

  /** Every change is stored at once, so what another tab has stored holds all of this one's work. */
  function followOtherTab() {
    const stored = progress && isKept ? kept.read(progress.person) : progress;
    if (stored === progress) return;
    progress = stored;
    render();
  }

  const dark = matchMedia("(prefers-color-scheme: dark)");
  const followTheme = () => document.documentElement.classList.toggle("dark", dark.matches);
  dark.onchange = followTheme;
  followTheme();
  addEventListener("hashchange", draw);
  addEventListener("storage", ({ key }) => progress && key === kept.key(progress.person) && followOtherTab());
  addEventListener("pageshow", ({ persisted }) => persisted && followOtherTab());
  addEventListener("beforeunload", (event) => progress?.hasUnsavedChanges && event.preventDefault());

  document.title = task.title;
  header.append(make("div", { className: "row" }, done, tally, notYou, button("Save my answers", save)), saving);
  document.querySelector("main")?.replaceWith(header, main);
  render();
})();

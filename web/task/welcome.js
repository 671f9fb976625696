// The first screen: the instructions, and who is about to work.
/* global task, make, button, counted, kept, newPerson, newProgress, progressIn */
/* exported welcomeScreen, instructionsText, identityForm */

function instructionsText() {
  return make("p", { className: "instructions", dir: "auto" }, task.instructions);
}

/**
 * Asks for a name, and for a share where the task has them. Another name than `given.person`'s may be somebody else's.
 * @param {string} action
 * @param {{person?: Person, share: number | null}} given
 * @param {(person: Person, share: number | null) => void} onSubmit
 */
function identityForm(action, given, onSubmit) {
  const name = make("input", { type: "text", required: true, pattern: ".*\\S.*", maxLength: 60, autocomplete: "name", value: given.person?.name ?? "" });
  const share = make("input", { type: "number", required: true, min: "1", max: `${task.shares.length}`, value: `${given.share ?? ""}` });
  const form = make("form", { className: "row fields" }, make("label", { className: "stacked" }, "Your name", name));
  if (task.shares.length) form.append(make("label", { className: "stacked" }, `The share that you were given (1 to ${share.max})`, share));
  form.append(make("button", { className: "primary" }, action));
  const question = make("div", { role: "alert", className: "identity-question" });
  form.oninput = () => question.replaceChildren();
  form.onsubmit = (event) => {
    event.preventDefault();
    const typed = name.value.trim();
    /** @param {Person} person */
    const submit = (person) => onSubmit(person, task.shares.length ? share.valueAsNumber : null);
    const before = given.person;
    if (!before) return submit(newPerson(typed));
    if (before.name === typed) return submit(before);
    const corrected = { id: before.id, name: typed, former_names: [...(before.former_names ?? []), before.name] };
    question.replaceChildren(
      make("p", {}, `Are you someone other than ${before.name}? If so you start afresh, and the work of ${before.name} stays theirs.`),
      make("div", { className: "row" }, button("Yes, I am someone else", () => submit(newPerson(typed)), "primary"), button("No, only correct my name", () => submit(corrected))),
    );
  };
  return make("div", {}, form, question);
}

/** @param {(progress: Progress) => void} begin */
function welcomeScreen(begin) {
  const share = Number(new URLSearchParams(location.hash.slice(1)).get("share")) || null;
  const start = make("div", {}, identityForm("Start", { share }, (person, share) => begin(newProgress(person, share))));

  /** @param {Person} person */
  function goOnAs(person) {
    const progress = kept.read(person);
    if (progress || !task.shares.length) return begin(progress ?? newProgress(person, null));
    start.replaceChildren(identityForm("Start", { person, share }, (person, share) => begin(newProgress(person, share))));
    start.querySelectorAll("input")[1].focus();
  }
  const people = kept.people();
  /** @param {Person} person */
  const choice = (person) => {
    const hasNamesake = people.some(({ id, name }) => name === person.name && id !== person.id);
    return button(`Go on as ${person.name}${hasNamesake ? ` (${person.id.slice(0, 4)})` : ""}`, () => goOnAs(person), "primary");
  };
  const returning = [make("div", { className: "row" }, ...people.map(choice)), make("p", {}, "Or, if you are someone else:")];

  const sizes = task.shares.length ? task.shares.map((items) => items.length) : [task.items.filter((item) => !item.qualifying).length];
  const most = Math.max(...sizes);
  const amount = `${Math.min(...sizes) < most ? "up to " : ""}${counted(most, "item")}`;
  const first = task.items.some((item) => item.qualifying) ? ", after a qualifying one" : "";
  const outline = `You will mark ${amount}${first}. You can close this page and go on later. It sends nothing: at the end you save one file, and send that back yourself.`;
  return [
    make("h1", { dir: "auto" }, task.title),
    instructionsText(),
    make("p", { className: "muted" }, outline),
    make("div", { className: "panel" }, ...(people.length ? returning : []), start),
    answerPicker(begin),
  ];
}

/** @param {(progress: Progress) => void} begin */
function answerPicker(begin) {
  const refusal = make("p", { role: "alert", className: "error" });
  const input = make("input", { type: "file" });
  input.onchange = async () => {
    const [file] = input.files ?? [];
    if (!file) return;
    try {
      const progress = await progressIn(file);
      const here = kept.read(progress.person);
      const wouldLoseWork = here && (here.hasUnsavedChanges || here.saved > progress.saved);
      if (wouldLoseWork && !confirm("This browser has work of yours that is not in that file. Replace it with the file's?")) return;
      begin({ ...progress, saved: here && here.saved > progress.saved ? here.saved : progress.saved });
    } catch (error) {
      refusal.textContent = error instanceof Error ? error.message : String(error);
    } finally {
      input.value = "";
    }
  };
  const label = make("label", { className: "stacked" }, "The answer file that you saved", input);
  return make("details", {}, make("summary", {}, "Go on from a saved file, as on another device"), label, refusal);
}

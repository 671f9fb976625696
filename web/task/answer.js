// The answer file, which docs/collecting.md describes.
/* global task, make, newProgress, workOn, itemsOf */
/* exported saveAnswer, progressIn */

const ANSWER_VERSION = 1;

/**
 * Downloads all of someone's work, and returns the file's name.
 * @param {Progress} progress
 */
function saveAnswer(progress) {
  // Later than the last one even if the clock has been set back, since the latest answer is the one that counts.
  progress.saved = new Date(Math.max(Date.now(), (Date.parse(progress.saved) || 0) + 1)).toISOString();
  const answer = {
    crowdseg_answer: ANSWER_VERSION,
    task: { id: task.id, title: task.title, marking: task.marking },
    annotator: progress.person,
    saved: progress.saved,
    share: progress.share,
    work: itemsOf(progress).map((index) => {
      const { finished, seconds_spent, marks, last_description } = workOn(progress, index);
      return { finished, seconds_spent: Math.round(seconds_spent), marks, last_description, item: task.items[index] };
    }),
  };
  const words = [task.title.slice(0, 30), progress.person.name.slice(0, 30), progress.person.id.slice(0, 4)];
  const download = `${words.join(" ").match(/[\p{L}\p{M}\p{N}]+/gu)?.join("-")}.answer.json`;
  const href = URL.createObjectURL(new Blob([JSON.stringify(answer, null, 1)], { type: "application/json" }));
  make("a", { href, download }).click();
  // Nothing tells when the browser has begun the download.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  progress.hasUnsavedChanges = false;
  return download;
}

/**
 * The work in an answer file, to go on with. Throws an error whose message says why not.
 * @param {File} file
 */
async function progressIn(file) {
  /** @param {string} cause */
  const refusal = (cause) => new Error(`${file.name} ${cause}. Choose a file that this page saved; its name ends in .answer.json.`);
  const answer = await file.slice(0, 64 << 20).text().then(JSON.parse).catch(() => undefined);
  if (answer?.crowdseg_answer !== ANSWER_VERSION) throw refusal("is not an answer file, or is damaged");
  if (answer.task?.id !== task.id) throw refusal("answers another task");

  const { annotator, share, saved } = answer;
  const isSound = [annotator?.id, annotator?.name, saved].every((text) => typeof text === "string") && Array.isArray(answer.work);
  if (!isSound || (task.shares.length ? !task.shares[share - 1] : share !== null)) throw refusal("is damaged");
  const former_names = Array.isArray(annotator.former_names) ? annotator.former_names.map(String) : undefined;
  const progress = { ...newProgress({ id: annotator.id, name: annotator.name, former_names }, share), saved };
  for (const work of answer.work) {
    const index = task.items.findIndex(({ name }) => name === work?.item?.name);
    if (index < 0 || !areMarks(work.marks, task.items[index])) throw refusal("is damaged");
    progress.work[index] = {
      finished: work.finished === true,
      seconds_spent: Number(work.seconds_spent) || 0,
      marks: work.marks,
      last_description: String(work.last_description ?? ""),
      position: task.marking === "presses" ? (work.marks.at(-1)?.at ?? 0) : 0,
      isHeard: work.finished === true,
    };
  }
  return progress;
}

/**
 * @param {unknown} marks
 * @param {Item} item
 */
function areMarks(marks, { utterances, recording }) {
  /** @param {number} at */
  const isPlace = (at) => (task.marking === "ticks" ? Number.isInteger(at) && at < utterances.length : at <= (recording?.seconds ?? 0));
  return Array.isArray(marks) && marks.every((mark, position) =>
    typeof mark?.at === "number" && typeof mark.description === "string" && mark.at > (marks[position - 1]?.at ?? 0) && isPlace(mark.at));
}

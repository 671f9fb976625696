// The benchmark's larger corpora, as long tables made from one of the paper's size.
import { closeSync, openSync, readFileSync, writeSync } from "node:fs";

/** @typedef {{ conversation: string, annotator: string, labels: string[] }} Annotation */

/**
 * @param {string} path A long table with the columns conversation, annotator, utterance and label, in that order.
 * @returns {Annotation[]}
 */
export function readAnnotations(path) {
  /** @type {Map<string, Annotation>} */
  const annotations = new Map();
  for (const line of readFileSync(path, "utf8").trim().split(/\r?\n/).slice(1)) {
    const [conversation, annotator, utterance, label] = line.split(",");
    const annotation = annotations.get(`${conversation},${annotator}`) ?? { conversation, annotator, labels: [] };
    annotations.set(`${conversation},${annotator}`, annotation);
    annotation.labels[Number(utterance) - 1] = label;
  }
  return [...annotations.values()];
}

/**
 * @param {string} path
 * @param {Iterable<Annotation>} annotations
 */
export function write(path, annotations) {
  const file = openSync(path, "w");
  writeSync(file, "conversation,annotator,utterance,label\n");
  for (const { conversation, annotator, labels } of annotations) {
    writeSync(file, labels.map((label, at) => `${conversation},${annotator},${at + 1},${label}\n`).join(""));
  }
  closeSync(file);
}

/**
 * The corpus `times` over. With `crowds`, the copies are dealt among that many separate crowds.
 * @param {Annotation[]} corpus
 * @param {number} times
 */
export function* repeated(corpus, times, crowds = 1) {
  const names = [...new Set(corpus.map((annotation) => annotation.conversation))];
  for (let copy = 0; copy < times; copy++) {
    for (const { conversation, annotator, labels } of corpus) {
      const number = copy * names.length + names.indexOf(conversation);
      yield { conversation: `c${number}`, annotator: crowds > 1 ? `${annotator}-${number % crowds}` : annotator, labels };
    }
  }
}

/**
 * One conversation of five annotators, made of the corpus's end to end. With `lumper`, a sixth marks once, near the end.
 * @param {Annotation[]} corpus
 * @param {number} utterances
 */
export function* joined(corpus, utterances, lumper = false) {
  const names = [...new Set(corpus.map((annotation) => annotation.conversation))];
  const crowds = names.map((name) => corpus.filter((annotation) => annotation.conversation === name));
  for (let seat = 0; seat < 5; seat++) {
    const once = crowds.flatMap((crowd) => crowd[seat % crowd.length].labels);
    yield { conversation: "c", annotator: `a${seat}`, labels: Array.from({ length: utterances }, (_, at) => once[at % once.length]) };
  }
  const labels = Array.from({ length: utterances }, (_, at) => (at === utterances - 10 ? "1" : "0"));
  if (lumper) yield { conversation: "c", annotator: "lumper", labels };
}

// Small simulated files for the browser tests.
import { file } from "./app.js";

export const CASE = "crates/cli/tests/cases/unjudged-sites/input.csv";

/** A wide table in which each annotator marks most multiples of 10, and a few other sites. */
export function wide(name, { utterances = 60, annotators = ["A", "B", "C", "D"], text } = {}) {
  const marks = (utterance, who) => (utterance % 10 === 0 ? (utterance / 10 + who) % 5 !== 0 : (utterance * 7 + who * 13) % 61 === 0);
  const lines = [["utterance", ...(text ? ["speaker", "text", "start"] : []), ...annotators].join(",")];
  for (let utterance = 1; utterance <= utterances; utterance++) {
    const said = text ? [`Voice ${1 + (utterance % 2)}`, `"${text(utterance)}"`, (utterance - 1) / 2] : [];
    lines.push([utterance, ...said, ...annotators.map((_, who) => Number(marks(utterance, who)))].join(","));
  }
  return file(name, lines.join("\n"));
}

/** Silence, as an 8-bit WAV. */
export function recording(name, seconds) {
  const samples = 8000 * seconds;
  const header = Buffer.from("RIFF....WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data....", "latin1");
  header.writeUInt32LE(36 + samples, 4);
  header.writeUInt32LE(samples, 40);
  return file(name, Buffer.concat([header, Buffer.alloc(samples, 128)]));
}

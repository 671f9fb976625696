// The task and the answer are defined in crates/core/src/collection.rs and crates/formats/src/collect/answer.rs.

interface Line {
  speaker: string;
  text: string;
  start: number | null;
  end: number | null;
}

interface Recording {
  file: string;
  seconds: number;
}

interface Item {
  name: string;
  utterances: Line[];
  recording: Recording | null;
  qualifying: boolean;
}

interface Task {
  id: string;
  title: string;
  instructions: string;
  marking: "ticks" | "presses";
  asks_descriptions: boolean;
  items: Item[];
  shares: number[][];
}

interface Mark {
  at: number;
  description: string;
}

/** What has been done on one item. */
interface Work {
  finished: boolean;
  seconds_spent: number;
  marks: Mark[];
  last_description: string;
  /** Where its recording was left, in seconds. */
  position: number;
  /** Whether its recording has been played to the end. */
  isHeard: boolean;
}

interface Person {
  id: string;
  name: string;
  /** The names that they have corrected, saying that they are the same person. */
  former_names?: string[];
}

/** One person's work on this task, as the browser keeps it. */
interface Progress {
  person: Person;
  share: number | null;
  /** By the item's position in the task. */
  work: Record<number, Work>;
  /** When the last answer file was saved, or empty. */
  saved: string;
  hasUnsavedChanges: boolean;
}

/** What a way of marking is given. */
interface Marker {
  item: Item;
  work: Work;
  /** Missing until the annotator has picked the recording, and where there is none. */
  player: HTMLMediaElement | undefined;
  /** Replaces the marks, as a step that can be undone. */
  setMarks(marks: Mark[], message: string): void;
  /** To be called after a description has been changed. */
  described(): void;
  say(message: string): void;
  /** Ends when the screen does. */
  signal: AbortSignal;
}

/** What it gives back. */
interface Marking {
  /** These stay in view. */
  controls: Node[];
  hint: string;
  body: HTMLElement;
  /** Shows the marks as they now are. */
  refresh(): void;
  /** Why the item cannot be finished yet, or empty. */
  obstacle(): string;
}

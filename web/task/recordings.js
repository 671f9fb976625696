// The recordings: inside the page, or picked by the annotator.
/* global task, make, clock */
/* exported playerFor, recordingPicker, lacksPicture */

/**
 * The names of those that have a picture.
 * @type {string[]}
 */
const films = JSON.parse(document.getElementById("films")?.textContent ?? "[]");

/**
 * A browser that cannot decode a film's picture plays its sound, and reports no error.
 * @param {HTMLMediaElement} player
 */
function lacksPicture(player) {
  return player instanceof HTMLVideoElement && player.readyState >= player.HAVE_CURRENT_DATA && player.videoWidth === 0;
}

/**
 * Safari plays a blob only if it says what it is.
 * @type {Record<string, string>}
 */
const MEDIA_TYPES = {
  wav: "audio/wav", mp3: "audio/mpeg", m4a: "audio/mp4", aac: "audio/aac", flac: "audio/flac", ogg: "audio/ogg", oga: "audio/ogg", opus: "audio/ogg",
  mp4: "video/mp4", m4v: "video/mp4", mov: "video/quicktime", webm: "video/webm", ogv: "video/ogg", mkv: "video/x-matroska",
};

/** @param {string} name */
const mediaType = (name) => MEDIA_TYPES[name.slice(name.lastIndexOf(".") + 1).toLowerCase()] ?? "";

/** @param {string} name */
const stemOf = (name) => name.replace(/\.[^.]*$/, "").normalize().toLowerCase();

/**
 * The addresses of those that are ready to play, by their names in the task.
 * @type {Map<string, string>}
 */
const addresses = new Map();

/** @param {string} name */
function unpackRecording(name) {
  const position = task.items.findIndex(({ recording }) => recording?.file === name);
  const packed = document.getElementById(`recording-${position}`)?.textContent;
  if (!packed) return;
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = text.charCodeAt(index);
  addresses.set(name, URL.createObjectURL(new Blob([bytes], { type: mediaType(name) })));
}

/**
 * Nothing if the recording has yet to be picked.
 * @param {Recording} recording
 */
function playerFor({ file }) {
  if (!addresses.has(file)) unpackRecording(file);
  const src = addresses.get(file);
  if (!src) return undefined;
  const properties = { src, ariaLabel: "Recording" };
  return films.includes(file) ? make("video", { ...properties, playsInline: true }) : make("audio", properties);
}

/**
 * Takes a picked file for the recording of its name. Returns why not, or nothing.
 * @param {File} file
 */
async function takeRecording(file) {
  const recordings = task.items.flatMap(({ recording }) => recording ?? []);
  const alike = recordings.filter((it) => stemOf(it.file) === stemOf(file.name));
  const wanted = alike.find((it) => it.file === file.name) ?? (alike.every((it) => it.file === alike[0].file) ? alike[0] : undefined);
  if (!wanted) return `${file.name} is not one of this task's recordings.`;
  // The task's own file was checked for a variable bitrate, which would put presses out of step. A converted one was not.
  const isConverted = mediaType(file.name) !== mediaType(wanted.file);
  if (task.marking === "presses" && isConverted && /\.(mp3|aac)$/i.test(file.name)) {
    return `Presses may not be timed truly on ${file.name}. Choose ${wanted.file}.`;
  }
  const src = URL.createObjectURL(file);
  const isFilm = films.includes(wanted.file);
  const probe = make(isFilm ? "video" : "audio", { src, preload: "metadata" });
  await new Promise((resolve) => (probe.onloadedmetadata = probe.onerror = resolve));
  if (probe.error) return `This browser cannot play ${file.name}. Try another browser.`;
  if (probe instanceof HTMLVideoElement && probe.videoWidth === 0) {
    return `This browser plays ${file.name} without its picture. Try another browser, or ask for the right file.`;
  }
  if (probe.duration === Infinity) {
    // A file that was recorded as a stream stores no length, but a jump past its end finds it.
    probe.currentTime = Number.MAX_SAFE_INTEGER;
    await new Promise((resolve) => (probe.onseeked = probe.onerror = resolve));
  }
  // The same allowance as when the answer is read: browsers differ a little on the length of a compressed recording.
  if (Math.abs(probe.duration - wanted.seconds) > Math.max(1, 0.02 * wanted.seconds)) {
    return `${file.name} lasts ${clock(probe.duration)}, but this task's recording lasts ${clock(wanted.seconds)}. Ask for the right file.`;
  }
  addresses.set(wanted.file, src);
  return undefined;
}

/**
 * Asks for a recording that is not inside the page.
 * @param {Recording} recording
 * @param {() => void} onReady
 */
function recordingPicker(recording, onReady) {
  const refusals = make("p", { role: "alert", className: "error" });
  const input = make("input", { type: "file", multiple: true });
  input.onchange = async () => {
    const causes = [];
    for (const file of input.files ?? []) causes.push((await takeRecording(file)) ?? []);
    input.value = "";
    if (addresses.has(recording.file)) return onReady();
    refusals.textContent = [...causes.flat().slice(0, 3), `This item needs ${recording.file}.`].join(" ");
  };
  const label = `Choose the recording ${recording.file}, which came beside this page. You can choose all the recordings at once.`;
  return make("div", { className: "panel" }, make("label", { className: "stacked" }, label, input), refusals);
}

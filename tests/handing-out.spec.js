// One annotator's answers never replace another's, and no task goes out with a recording that would mislead.
// tests/recordings has noise, test patterns and plain colours, made with FFmpeg.
import { readFileSync, writeFileSync } from "node:fs";
import { crowdseg, expect, file, rows } from "./app.js";
import { recording } from "./labels.js";
import { begin, saved, test, transcript } from "./profiles.js";

const DOWNLOAD = "Download the annotators' page";
const sample = (name, as = name) => file(as, readFileSync(`tests/recordings/${name}`));
const taskIn = (path) => JSON.parse(/id="crowdseg-task"[^>]*>(.*?)<\/script>/.exec(readFileSync(path, "utf8"))[1]);

test("on a shared computer another name asks whether she is someone else, and both answers count", async ({ profile }) => {
  const owner = await profile("dist/crowdseg.html");
  await owner.add(transcript("call"));
  const shared = await profile(await saved(owner, DOWNLOAD));
  const { page } = shared;
  async function tickAndSave(number) {
    await shared.button("Go to call").click();
    await page.getByRole("checkbox").nth(number - 1).check();
    await shared.button("I have finished this one").click();
    return saved(shared, "Save my answers");
  }
  async function change(from, to, answer) {
    await page.getByText(`You are ${from}`).click();
    await page.getByLabel("Your name").fill(to);
    await shared.button("Change").click();
    await expect(page.getByRole("alert")).toContainText(`Are you someone other than ${from}?`);
    await shared.expectAccessible();
    await shared.button(answer).click();
  }
  await begin(shared, "first");
  const answers = [await tickAndSave(3)];
  await change("first", "secnod", "Yes, I am someone else");
  answers.push(await tickAndSave(7));
  await change("secnod", "second", "No, only correct my name");
  answers.push(await saved(shared, "Save my answers"));
  expect(rows(crowdseg("table", "marks", ...answers)).map((row) => [row.annotator, row.utterance])).toEqual([["first", "3"], ["second", "7"]]);

  await shared.button("Not second?").click();
  await shared.button("Go on as first").click();
  await expect(page.getByText("Finished, 1 mark")).toBeVisible();
});

test("after a reload a task asks for its recordings, and each conversation gets its own", async ({ profile }) => {
  const owner = await profile("dist/crowdseg.html");
  const recordings = [recording("call.wav", 6), recording("call.2.wav", 7)];
  await owner.add(transcript("call"), transcript("call.2"), transcript("call.b"));
  await expect(owner.page.getByText("You have 3 transcripts.")).toBeVisible();
  await owner.add(...recordings);
  await expect(owner.page.getByText("No recording is named after call.b.")).toBeVisible();
  await owner.settled();
  await owner.kept("tab");
  await owner.reload();
  await owner.button(DOWNLOAD).click();
  await expect(owner.page.getByRole("alert")).toContainText("this task needs call.2.wav and call.wav");
  await owner.add(...recordings);
  await expect(owner.page.getByText("this task needs")).toBeHidden();
  const { items } = taskIn(await saved(owner, DOWNLOAD));
  expect(items.map((item) => [item.name, item.recording?.seconds])).toEqual([["call", 6], ["call.2", 7], ["call.b", undefined]]);
});

test("presses on a variable bitrate and a film in HEVC are refused, and a key with decimal commas is echoed", async ({ profile }) => {
  const owner = await profile("dist/crowdseg.html");
  const { page } = owner;
  await owner.add(...["variable.mp3", "hevc.mp4", "constant.mp3", "sound.webm", "film.webm"].map((name) => sample(name)));
  for (const [name, cause] of [["hevc", "hevc.mp4 is an HEVC"], ["variable", "variable.mp3 has a variable bitrate"]]) {
    await owner.button(DOWNLOAD).click();
    await expect(page.getByRole("alert")).toContainText(cause);
    await page.getByLabel(new RegExp(`^${name} `)).uncheck();
  }
  await page.getByLabel("Test them on").selectOption("constant");
  await page.getByLabel("Answer key").fill("1,5; 2,25");
  await expect(page.getByText("Read as 2 marks, at 1.5 s and 2.25 s.")).toBeVisible();
  expect(taskIn(await saved(owner, DOWNLOAD)).items.map((item) => item.name)).toEqual(["constant", "film", "sound"]);
});

test("the right recording takes the place of a wrong one, and answers that it had put out count again", async ({ profile }) => {
  const maker = await profile("dist/crowdseg.html");
  await maker.add(sample("variable.mp3", "walk.mp3"));
  await maker.button(DOWNLOAD).click();
  await expect(maker.page.getByRole("alert")).toContainText("variable bitrate");
  await maker.add(recording("walk.wav", 3));
  await expect(maker.page.getByRole("alert")).toBeHidden();
  const annotator = await profile(await saved(maker, DOWNLOAD));
  await begin(annotator, "p1");
  await annotator.button("Go to walk").click();
  await annotator.button("Play").click();
  await annotator.page.waitForFunction(() => document.querySelector("audio").currentTime > 1);
  await annotator.button("A segment ends here").click();
  await annotator.page.waitForFunction(() => document.querySelector("audio").ended);
  await annotator.button("I have finished this one").click();

  const owner = await profile("dist/crowdseg.html");
  await owner.add(await saved(annotator, "Save my answers"));
  await owner.fitted(1);
  await owner.add(recording("walk.wav", 12));
  await expect(owner.main).toContainText("but 12.0 s in walk.wav");
  await owner.add(recording("walk.wav", 3));
  await expect(owner.main).not.toContainText("but 12.0 s in walk.wav");
  await owner.fitted(1);
});

test("an annotator whose browser shows no picture cannot mark the film", async ({ profile }) => {
  const owner = await profile("dist/crowdseg.html");
  await owner.add(sample("film.webm"));
  const inside = await saved(owner, DOWNLOAD, "inside");
  await owner.page.getByLabel("Recordings").selectOption("Picked by the annotator");
  const picking = await profile(await saved(owner, DOWNLOAD, "picked"));
  await begin(picking, "p1");
  await picking.button("Go to film").click();
  await picking.add(sample("sound.webm", "film.webm"));
  await expect(picking.page.getByRole("alert").filter({ hasText: "without its picture" })).toBeVisible();
  await picking.add(sample("film.webm"));
  await expect(picking.button("A segment ends here")).toBeVisible();

  // To the page, a picture that cannot be decoded is as good as none.
  const [film, sound] = ["film.webm", "sound.webm"].map((name) => sample(name).buffer.toString("base64"));
  writeFileSync(inside, readFileSync(inside, "utf8").replace(film, sound));
  const blind = await profile(inside);
  await begin(blind, "p2");
  await blind.button("Go to film").click();
  await expect(blind.page.getByRole("alert").filter({ hasText: "without its picture" })).toBeVisible();
  await expect(blind.button("A segment ends here")).toBeHidden();
  for (const key of ["p", "Space"]) await blind.page.keyboard.press(key, { delay: 200 });
  expect(JSON.parse(readFileSync(await saved(blind, "Save my answers"))).work[0].marks).toEqual([]);
});

test("a recording that stores no length goes out, and can be picked", async ({ profile }) => {
  const owner = await profile("dist/crowdseg.html");
  await owner.add(sample("streamed.webm"));
  await owner.page.getByRole("combobox", { name: "Recordings" }).selectOption("Picked by the annotator");
  const path = await saved(owner, DOWNLOAD);
  expect(taskIn(path).items[0].recording.seconds).toBeCloseTo(4, 0);
  const annotator = await profile(path);
  await begin(annotator, "p1");
  await annotator.button("Go to streamed").click();
  await annotator.page.getByLabel("Choose the recording").setInputFiles(sample("streamed.webm"));
  await expect(annotator.page.getByLabel("Choose the recording")).toBeHidden();
});

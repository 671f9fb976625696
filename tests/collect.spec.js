// Collecting annotations, all from disk and with the network off. The annotators are simulated, each in a profile of their own.
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { App, crowdseg, expect, file, rows } from "./app.js";
import { recording } from "./labels.js";
import { begin, saved, test, transcript } from "./profiles.js";

const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true, colorScheme: "dark" };
const MARKUP = '</script><img src=x onerror="document.title=1"><!--task--> & <b>bold</b>';

async function enter(field, value) {
  await field.fill(value);
  await field.blur();
}

const open = ({ page }, name) => page.getByRole("link", { name }).click();
const box = ({ page }, number) => page.getByRole("checkbox").nth(number - 1);
const finish = (app) => app.button("I have finished this one").click();
const grid = (app) => app.csv("Who has done what");
const spills = ({ page }) => page.evaluate(() => document.documentElement.scrollWidth > document.documentElement.clientWidth);

async function tick(app, name, numbers) {
  await open(app, name);
  for (const number of numbers) await box(app, number).check();
  await finish(app);
}

/** The rows of a table of the app's corpus, by way of its project file. */
async function tableOf(owner, name) {
  await owner.fitted();
  await owner.button("Save").click();
  const project = await saved(owner, "Save project file");
  await owner.page.keyboard.press("Escape");
  return rows(crowdseg("table", name, project));
}

/** Each annotator's marks by conversation. */
function byAnnotator(marks, column) {
  const all = {};
  for (const mark of marks) ((all[mark.annotator] ??= {})[mark.conversation] ??= []).push(Number(mark[column]));
  return all;
}

test("three conversations with audio go out, are ticked by three people, and come back as they were ticked", async ({ profile }) => {
  const owner = await profile("dist/crowdseg.html");
  await owner.add(transcript("a", MARKUP), transcript("b"), transcript("c"), ...["a", "b", "c"].map((name) => recording(`${name}.wav`, 6)));
  await expect(owner.page.getByRole("heading", { name: "Collect annotations" })).toBeVisible();
  await owner.page.getByLabel("Title").fill("Calls <i>");
  await owner.page.getByLabel("Instructions").fill(MARKUP);
  await owner.page.getByLabel("Ask for a description").check();
  await owner.expectAccessible();
  const page = await saved(owner, "Download the annotators' page");
  const ticked = {
    p1: { a: [3, 7], b: [4], c: [1, 11] },
    p2: { a: [3, 8], b: [4, 9], c: [6] },
    p3: { a: [2, 3, 7], b: [5], c: [6, 10] },
  };
  const describeAndFinish = async (app) => {
    for (const field of await app.page.getByRole("textbox").all()) if (!(await field.inputValue())) await field.fill("=words");
    await finish(app);
  };

  const typist = await profile(page);
  await expect(typist.page.getByText(MARKUP)).toBeVisible();
  await typist.expectAccessible();
  await begin(typist, "p1");
  for (const [name, numbers] of Object.entries(ticked.p1)) {
    await typist.button(`Go to ${name}`).press("Enter");
    await box(typist, 1).focus();
    for (let number = 1; number <= 11; number++) {
      const keys = numbers.includes(number) ? ["Space", "Enter", "p", "Enter"] : ["Space", "Control+z", "ArrowDown"];
      for (const key of keys) await typist.page.keyboard.press(key);
    }
    await finish(typist);
    await expect(typist.page.getByText("No description yet for 1 segment.")).toBeVisible();
    await finish(typist);
  }

  const phone = await profile(page, PHONE);
  await begin(phone, "p2");
  for (const [name, numbers] of Object.entries(ticked.p2)) {
    await phone.page.getByRole("link", { name, exact: true }).tap();
    await phone.button("Play from 5").tap();
    await expect.poll(() => phone.page.locator("audio").evaluate((audio) => audio.currentTime > 2 && audio.duration)).toBe(6);
    for (const number of [...numbers, 2]) await box(phone, number).tap();
    await phone.button("Undo").tap();
    const [left, right] = await phone.page.locator(".words").evaluateAll((all) => all.slice(2, 4).map((one) => one.getBoundingClientRect().x));
    expect(right).toBeGreaterThan(left + 20);
    if (name === "a") await expect(phone.page.getByRole("list", { name: "Transcript" })).toContainText(MARKUP);
    expect(await phone.page.locator("img, i").count()).toBe(0);
    expect(await spills(phone)).toBe(false);
    await phone.expectAccessible();
    await describeAndFinish(phone);
  }
  await expect(phone.page.getByText("3 of 3 finished")).toBeVisible();
  await phone.expectAccessible();

  const returning = await profile(page);
  await begin(returning, "p3");
  await returning.button("Go to a").click();
  await box(returning, 2).check();
  await returning.page.getByLabel("ends with 2").fill("greeting");
  const early = await saved(returning, "Save my answers", "early");
  await box(returning, 3).check();
  const warning = returning.page.waitForEvent("dialog").then((dialog) => dialog.accept().then(() => dialog.type()));
  await returning.page.reload();
  expect(await warning).toBe("beforeunload");
  await expect(returning.page.getByLabel("ends with 2")).toHaveValue("greeting");
  await box(returning, 7).check();
  await describeAndFinish(returning);
  const closed = returning.page;
  const later = new App(await closed.context().newPage());
  await closed.close();
  await later.open(pathToFileURL(page).href);
  await later.button("Go on as p3").click();
  for (const name of ["b", "c"]) {
    await later.button(`Go to ${name}`).click();
    for (const number of ticked.p3[name]) await box(later, number).check();
    await describeAndFinish(later);
  }

  await owner.page.getByRole("link", { name: "Answers" }).first().click();
  await owner.add(early);
  await expect(owner.page.getByText("has 1 answer, 0 of them complete")).toBeVisible();
  expect(await grid(owner)).toMatchObject([{ annotator: "p3", "on a": "begun", "on b": "unmarked" }]);
  expect((await tableOf(owner, "labels")).filter(({ utterance }) => utterance !== "12").map(({ label }) => label)).toEqual(["0", "1"]);
  const answers = [await saved(typist, "Save my answers"), await saved(phone, "Save my answers"), await saved(later, "Save my answers")];
  await owner.add(answers[2], answers[0]);
  await owner.add(early, answers[1], answers[0]);
  await expect(owner.page.getByText("has 3 answers, 3 of them complete")).toBeVisible();
  await owner.fitted(3);
  await owner.expectAccessible();
  expect(byAnnotator(await tableOf(owner, "marks"), "utterance")).toEqual(ticked);
  const labels = await tableOf(owner, "labels");
  expect(labels.filter(({ utterance }) => utterance !== "12")).toHaveLength(3 * 3 * 11);
  expect(await tableOf(owner, "descriptions")).toContainEqual(expect.objectContaining({ conversation: "a", annotator: "p3", description: "greeting" }));
  expect((await grid(owner)).every((row) => row.minutes_spent >= 0 && row["on c"] === "finished")).toBe(true);
  expect(byAnnotator(rows(crowdseg("table", "marks", early, ...answers)), "utterance")).toEqual(ticked);
});

test("key presses on three recordings come back within 0.1 s of the recordings' clocks", async ({ profile }) => {
  const names = ["one", "two", "three"];
  const owner = await profile("dist/crowdseg.html");
  await owner.add(...names.map((name) => recording(`${name}.wav`, 4)));
  await expect(owner.page.getByText("You have 3 recordings.")).toBeVisible();
  const page = await saved(owner, "Download the annotators' page");
  const pressed = {};
  const answers = [];
  for (const [name, options] of Object.entries({ p1: {}, p2: PHONE, p3: {} })) {
    const app = await profile(page, options);
    app.page.on("dialog", (dialog) => dialog.accept());
    await begin(app, name);
    pressed[name] = {};
    for (const conversation of names) {
      await open(app, conversation);
      const audio = app.page.locator("audio");
      // The recording crawls from the wanted time on, so its clock is known and is far from the wall's.
      const pressAt = async (seconds) => {
        await audio.evaluate((audio, seconds) => new Promise((resolve) => {
          audio.playbackRate = 1 / 16;
          audio.onseeked = resolve;
          audio.currentTime = seconds;
        }), seconds);
        await (options.hasTouch ? app.button("A segment ends here").tap() : app.page.keyboard.press("Space"));
        return seconds;
      };
      await app.button("Play").click();
      const times = [await pressAt(0.5 + answers.length / 4)];
      await pressAt(1.9);
      await app.button("Undo").click();
      if (name === "p3") {
        await app.page.reload();
        await app.button("Play").click();
      }
      times.push(await pressAt(2.5 + names.indexOf(conversation) / 4));
      await finish(app);
      await expect(app.page.getByText("Play the recording to its end first.")).toBeVisible();
      // Chromium can stall for good when a crawl speeds up, unless a seek refills its buffer.
      await audio.evaluate((audio) => new Promise((resolve) => Object.assign(audio, { onended: resolve, playbackRate: 1, currentTime: 3.5 })));
      if (conversation === "one") await app.expectAccessible();
      expect(await spills(app)).toBe(false);
      await finish(app);
      pressed[name][conversation] = times;
    }
    answers.push(await saved(app, "Save the file to send back"));
  }
  await owner.add(...answers);
  await owner.fitted(3);
  const marks = await tableOf(owner, "marks");
  expect(marks).toHaveLength(18);
  const times = byAnnotator(marks, "seconds");
  for (const [name, own] of Object.entries(pressed)) {
    for (const conversation of names) {
      own[conversation].forEach((seconds, at) => expect(Math.abs(times[name][conversation][at] - seconds)).toBeLessThan(0.1));
    }
  }
  const spent = rows(crowdseg("table", "answers", ...answers)).map((row) => Number(row.seconds_spent));
  expect(spent.reduce((sum, seconds) => sum + seconds)).toBeGreaterThan(0);
});

test("shares are dealt, namesakes stay apart, the key decides who counts, and the neediest go out next", async ({ profile }) => {
  const maker = await profile("dist/crowdseg.html", PHONE);
  await maker.add(...["call1", "call2", "call3", "call4", "trial"].map((name) => transcript(name)));
  await enter(maker.page.getByLabel("Most for one person"), "2");
  await enter(maker.page.getByLabel("Annotators for each"), "2");
  await maker.page.getByLabel("Test them on").selectOption("trial");
  await expect(maker.page.getByText("4 shares of 2 items")).toBeVisible();
  await maker.page.getByLabel("Answer key").fill("4, 40");
  await maker.button("Download the annotators' page").click();
  await expect(maker.page.getByText("In the answer key, 40 is not a line number from 1 to 11")).toBeVisible();
  await maker.page.getByLabel("Answer key").fill("4");
  await maker.unfold();
  await maker.page.getByLabel("8. Voice 2").check();
  const page = await saved(maker, "Download the annotators' page");
  const taskFile = await saved(maker, "Download the task file");
  expect(await spills(maker)).toBe(false);
  await maker.expectAccessible();
  const { task, key } = JSON.parse(readFileSync(taskFile, "utf8"));
  expect(key.marks).toEqual([4, 8]);
  expect(readFileSync(page, "utf8")).not.toContain("pass_mark");

  const answers = [];
  for (const [name, share, trial] of [["Sam", 1, [4, 9]], ["Sam", 1, [3, 8]], ["p3", 2, [1, 11]]]) {
    const app = await profile(page);
    await app.page.getByLabel("The share that you were given").fill(`${share}`);
    await begin(app, name);
    await expect(app.page.getByRole("list", { name: "Your items" }).getByRole("link")).toHaveText(["trial (qualifying)"]);
    await tick(app, "trial", trial);
    for (const item of task.shares[share - 1]) await tick(app, task.items[item].name, [5]);
    answers.push(await saved(app, "Save my answers"));
  }

  const owner = await profile("dist/crowdseg.html");
  await owner.add(...answers);
  await expect(owner.page.getByText("Add the task's file, which has the key")).toBeVisible();
  await owner.add(taskFile);
  await expect(owner.page.getByText("Left out, not having qualified: p3. Nothing has come for shares 3 and 4.")).toBeVisible();
  await expect(owner.page.locator(".status-line")).toContainText(/ 2 \w+, 2 annotators/);
  const people = await grid(owner);
  expect(people.map((row) => `${row.annotator.slice(0, 5)} ${row.qualified} ${row.qualifying_score}`).sort()).toEqual(["Sam ( yes 1", "Sam ( yes 1", "p3 no 0"]);
  await owner.unfold();
  await owner.button("Count p3 all the same").click();
  await expect(owner.page.locator(".status-line")).toContainText("3 annotators");
  await owner.button("Undo counting an annotator").click();
  await expect(owner.page.locator(".status-line")).toContainText("2 annotators");

  await owner.page.getByLabel("Pass mark, %").fill("0");
  await owner.button("Score everyone again").click();
  await expect(owner.page.locator(".status-line")).toContainText("3 annotators");
  await owner.button("Undo adding files").click();
  await expect(owner.page.locator(".status-line")).toContainText("2 annotators");

  const reworded = readFileSync(answers[0], "utf8").replace("Utterance 2 of call", "Something else in call");
  await owner.add(file("reworded.json", reworded), file("page.html", readFileSync(page)));
  await expect(owner.page.getByText("this answer was made on another text").first()).toBeVisible();
  await expect(owner.page.getByText("a task's page, which holds no answers").first()).toBeVisible();
  expect(await grid(owner)).toEqual(people);
  await owner.button("Undo adding files").click();

  await owner.fitted(2);
  await enter(owner.page.getByLabel("How many"), "2");
  await owner.button("Make a task of these").click();
  await saved(owner, "Download the annotators' page");
  const next = JSON.parse((await owner.download("Download the task file")).text);
  const unmarked = task.items.filter((_, at) => !task.shares[0].includes(at)).map(({ name }) => name);
  expect([next.task.items.map(({ name }) => name), next.key]).toEqual([unmarked, key]);
});

test("an annotator picks the recording, works in two tabs, moves to another device, and is told when nothing is kept", async ({ profile }) => {
  const owner = await profile("dist/crowdseg.html");
  await owner.add(transcript("call"), recording("call.wav", 6));
  await owner.page.getByRole("combobox", { name: "Recordings" }).selectOption("Picked by the annotator");
  const page = await saved(owner, "Download the annotators' page");
  expect(readFileSync(page, "utf8")).not.toContain('<script id="recording-');

  const first = await profile(page);
  await begin(first, "p1");
  await first.button("Go to call").click();
  for (const [picked, refusal] of [[recording("other.wav", 6), "not one of this task's"], [recording("call.wav", 9), "lasts 0:09.0"], [file("call.wav", "x"), "cannot play"]]) {
    await first.add(picked);
    await expect(first.page.getByText(refusal)).toBeVisible();
  }
  await first.add(recording("Call.WAV", 6));
  await expect(first.page.locator("audio")).toBeVisible();
  await box(first, 3).check();

  const second = new App(await first.page.context().newPage());
  await second.open(pathToFileURL(page).href);
  await second.button("Go on as p1").click();
  await second.button("Go to call").click();
  await box(second, 6).check();
  await expect(box(first, 6)).toBeChecked();
  await box(first, 9).check();
  const halfway = await saved(first, "Save my answers", "halfway");

  const elsewhere = await profile(page);
  await elsewhere.page.addInitScript(() => (Storage.prototype.setItem = () => { throw new Error("denied"); }));
  await elsewhere.page.reload();
  await elsewhere.page.getByText("Go on from a saved file").click();
  await elsewhere.add(file("notes.txt", "hello"));
  await expect(elsewhere.page.getByText("notes.txt is not an answer file")).toBeVisible();
  await elsewhere.add(halfway);
  await expect(elsewhere.page.getByText("This browser cannot keep your work.")).toBeVisible();
  await tick(elsewhere, "call", [1]);
  const marks = rows(crowdseg("table", "marks", await saved(elsewhere, "Save my answers"), halfway));
  expect(byAnnotator(marks, "utterance")).toEqual({ p1: { call: [1, 3, 6, 9] } });

  writeFileSync(page, readFileSync(page).subarray(0, -2000));
  await expect((await profile(page)).page.getByText("the file was cut short")).toBeVisible();
});

// The reviewer's job, from the drop to the download: auditing a gold standard, and making one.
import { strFromU8, unzipSync } from "fflate";
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { crowdseg, expect, file, rows, test } from "./app.js";

const place = (page) => page.locator("#site h2");
const PLACES = "The reference's doubtful places";

async function labels(app, format) {
  await app.goTo("#/export");
  await app.page.getByLabel("Format").selectOption(format);
  return app.download("Download labels");
}

/** Seven people mark multiples of 10, all but two of them 20 and all but three 50. `extra` gives the further columns. */
function crowd(headings, extra) {
  const lines = [`utterance,text,${[..."abcdefg"].map((name) => `rater_${name}`)},${headings}`];
  for (let at = 1; at <= 120; at++) {
    const votes = [0, 1, 2, 3, 4, 5, 6].map((who) => Number(at % 10 === 0 ? who >= ({ 20: 2, 50: 3 }[at] ?? 0) : at === 3 + 11 * who));
    lines.push([at, `This is invented <b>sentence</b> ${at}.`, ...votes, extra(at, votes.filter(Boolean).length)].join());
  }
  return file("story.csv", lines.join("\n"));
}

test("a reference's boundary that nobody marked is one click away, and in the report with its note", async ({ app, page, browser }, info) => {
  await app.add(crowd("gold", (at) => Number(at === 65 || (at % 10 === 0 && at !== 80))));
  await app.fitted(1);
  const audit = page.getByRole("region", { name: "The reference", exact: true });
  await expect(audit).toContainText("Of its 11 boundaries, one lacks the annotators' support");
  await expect(audit).toContainText("It misses 1 of the consensus's 11");
  await audit.getByText(PLACES).click();
  expect((await app.csv(PLACES)).map((row) => [row.utterance, row.kind, row.votes, row.judged])).toEqual([
    ["65", "unsupported", "0", "7"],
    ["80", "missed", "7", "7"],
  ]);
  await app.settled();
  await app.expectAccessible();
  await app.table(PLACES).getByRole("link", { name: "65", exact: true }).click();
  await expect(page.locator(".line[aria-current]")).toContainText("sentence</b> 65.◆");
  await expect(page.locator(".line[aria-current]")).toBeInViewport();
  await page.keyboard.type("rn<i>no shift</i> here");
  await page.keyboard.press("Enter");
  await expect(place(page)).toHaveText("After sentence 80");
  await app.reload();
  await app.fitted(1);
  await expect(page.locator(".queue")).toContainText("1 of 2 left");

  await page.keyboard.type("a");
  await page.getByRole("link", { name: "Export the result" }).click();
  const corrected = rows((await app.download("Download labels")).text).filter((row) => row.label === "1");
  expect(corrected.map((row) => `${row.annotator} ${row.utterance}`)).toEqual(Array.from({ length: 12 }, (_, at) => `corrected ${10 * at + 10}`));
  writeFileSync(info.outputPath("report.html"), (await app.download("Download report")).bytes);
  const context = await browser.newContext({ javaScriptEnabled: false });
  const report = await context.newPage();
  await report.goto(pathToFileURL(info.outputPath("report.html")).href);
  await expect(report.getByRole("row", { name: "after sentence 65" })).toContainText(/0 of 7.*Rejected<i>no shift<\/i> here/);
  await expect(report.locator("figure svg")).toHaveCount(5);
  for (const format of ["A4", "Letter"]) {
    expect((await report.pdf({ format })).toString("latin1").match(/\/Type \/Page\b/g).length).toBeLessThanOrEqual(2);
  }
  await context.close();
});

test("a column that follows from the votes is the reference, and its rule is named", async ({ app, page }) => {
  await app.add(crowd("GT,GT_isboundary", (_, votes) => [votes, Number(votes >= 5)]));
  await app.fitted(1);
  await expect(page.locator(".audit")).toContainText("exactly where there are 5 or more of 7 votes, which leaves out 1 place with 4 votes");
});

/** Documents as CoNLL. Each segment is its last word's number and its type. */
function conll(documents) {
  const lines = (segments) => segments.flatMap(([last, type], at) => {
    const first = at === 0 ? 1 : segments[at - 1][0] + 1;
    return Array.from({ length: last - first + 1 }, (_, step) => `word${first + step}\t${step ? "I" : "B"}-${type}\n`);
  });
  return Object.entries(documents).map(([name, segments]) => `# newdoc id = ${name}\n${lines(segments).join("")}`).join("\n");
}

test("two people's CoNLL files are settled by keyboard, and the tags are what was decided", async ({ app, page }) => {
  const ann = { one: [[6, "claim"], [12, "fact"], [20, "claim"], [27, "reason"], [35, "reason"], [42, "fact"]], two: [[5, "fact"], [11, "claim"], [19, "fact"], [26, "reason"]] };
  const bob = { one: [[6, "claim"], [13, "fact"], [20, "claim"], [35, "reason"], [42, "claim"]], two: [[5, "fact"], [11, "reason"], [19, "fact"], [26, "reason"]] };
  await app.add(file("ann.conll", conll(ann)), file("bob.conll", conll(bob)));
  await app.fitted(2);
  await app.settled();
  await page.getByRole("link", { name: "Settle 4 disagreements" }).click();
  await page.getByText("The annotators' queue as a table").click();
  expect((await app.csv("The queue")).map((row) => `${row.conversation} ${row.kind} ${row.from}-${row.to}`)).toEqual([
    "one place 12-13",
    "one place 27-27",
    "one type 36-42",
    "two type 6-11",
  ]);
  await app.goTo("#/conversation/1/12");
  await expect(page.locator("#utterance-12 .who")).toHaveText("bob");
  await app.expectAccessible();
  await page.keyboard.type("ja");
  await expect(place(page)).toHaveText("After word 27");
  await page.keyboard.type("a");
  await page.keyboard.press("Control+z");
  await expect(place(page)).toHaveText("After word 27");
  await expect(app.button("Accept")).toHaveAttribute("aria-pressed", "false");
  await page.keyboard.type("r2");
  await expect(page).toHaveURL(/conversation\/2\/11$/);
  await page.keyboard.type("taside");
  await page.keyboard.press("Enter");
  await expect(page.locator(".queue")).toContainText("0 of 4 left");
  // A boundary that both have is moved, and one that nobody has is added.
  await page.keyboard.type("b");
  await page.keyboard.press("Shift+J");
  await page.keyboard.type("jjja");
  await app.reload();
  await app.fitted(2);

  const decided = {
    one: [[6, "claim"], [13, "fact"], [20, "claim"], [35, "reason"], [42, "fact"]],
    two: [[5, "fact"], [11, "aside"], [20, "fact"], [23, "reason"], [26, "reason"]],
  };
  expect((await labels(app, "CoNLL tags")).text).toBe(conll(decided));
  const segments = rows((await labels(app, "CSV, segments with their text")).text);
  expect(segments.map((row) => [Number(row.last_utterance), row.type])).toEqual([...decided.one, ...decided.two]);
});

test("sections keep their types into label tracks, and a tie is said before it goes out", async ({ app, page }) => {
  const track = (last) => `0.0\t10.2\tintro\n10.2\t30.1\tverse\n30.1\t49.9\tchorus\n49.9\t60.0\t${last}\n`;
  await app.add(file("song1_ann.txt", track("verse")), file("song1_bob.txt", track("outro")), file("song2_ann.txt", track("outro")), file("song2_bob.txt", track("outro")));
  await app.fitted(2);
  // 110 of 120 units agree. The types were given 40, 90, 80 and 30 times.
  const alpha = 1 - (239 * 20) / (240 ** 2 - 40 ** 2 - 90 ** 2 - 80 ** 2 - 30 ** 2);
  await expect(app.main).toContainText(`On the types of segments, α (Krippendorff, 2004) was ${alpha.toFixed(2)}`);
  await app.goTo("#/export");
  await expect(app.main).toContainText("The vote on the type is tied in 1 segment");
  await app.goTo("#/conversation/1/55");
  await app.button("Type outro").click();
  const tracks = unzipSync((await labels(app, "Label tracks, for Audacity or mir_eval")).bytes);
  const expected = "0.000000\t10.000000\tintro\n10.000000\t30.000000\tverse\n30.000000\t50.000000\tchorus\n50.000000\t60.000000\toutro\n";
  expect(Object.entries(tracks).map(([name, bytes]) => [name, strFromU8(bytes)])).toEqual([["song1.lab", expected], ["song2.lab", expected]]);
  await expect(page.getByText("The vote on the type is tied")).toHaveCount(0);
});

const PRESSES = ["subject,film,time", ...[0, 1, 2].flatMap((who) => [12, 25, 40, 52].slice(who === 2 ? 1 : 0).map((time) => `p${who},walk,${time + who / 10}`))].join("\n");

test.describe(() => {
  test.use({ hasTouch: true });

  test("a film shows the frame of the picked moment, by key, mouse or touch, once a playable one is there", async ({ app, page }) => {
    await app.add(file("presses.csv", PRESSES), file("walk.avi", "no film"));
    await app.fitted(1);
    await app.view("Conversation");
    await expect(app.main).toContainText("This browser cannot play walk.avi");
    // In this film, red rises by 4 each second.
    await app.add(file("walk.webm", readFileSync("tests/recordings/reddening.webm")));
    await expect(page.getByText("This browser cannot play")).toHaveCount(0);
    await app.fitted(1);
    await app.settled();
    const secondOnShow = () => page.getByLabel("Film", { exact: true }).evaluate((film) => {
      const canvas = new OffscreenCanvas(1, 1).getContext("2d");
      canvas.drawImage(film, 0, 0, 1, 1);
      return canvas.getImageData(0, 0, 1, 1).data[0] / 4;
    });
    const expectFrame = async (second) => {
      await expect(place(page)).toHaveText(`At ${second} s`);
      await expect.poll(async () => Math.abs((await secondOnShow()) - second)).toBeLessThan(0.8);
    };
    await page.keyboard.type("u");
    await expectFrame(12);
    await expect(page.getByLabel("Film", { exact: true })).toBeInViewport({ ratio: 0.95 });
    await page.keyboard.type("/0:40");
    await expectFrame(40);
    const plot = page.locator(".chart .plot");
    const { width, height } = await plot.boundingBox();
    for (const [act, share] of [["click", 0.3], ["tap", 0.8]]) {
      const before = await place(page).textContent();
      await plot[act]({ position: { x: share * width, y: height / 2 } });
      await expect(place(page)).not.toHaveText(before);
      await expectFrame(Number((await place(page).textContent()).match(/\d+/)[0]));
    }
    await page.getByLabel("Film", { exact: true }).evaluate((film) => (film.currentTime = 33.2));
    await app.button("Pick the player's moment").click();
    await expectFrame(33);
    await app.expectAccessible();
  });
});

test("a reaction time, a kernel and a number of boundaries are in the events, the paragraph and the command", async ({ app, page }, info) => {
  await app.add(file("presses.csv", PRESSES), file("durations.csv", "film,duration\nwalk,60"));
  await app.fitted(1);
  await app.button("Settings").click();
  await page.getByLabel("How many").selectOption("A given number");
  for (const [label, value] of [["In each", "3"], ["Reaction time, in seconds", "2"], ["Smoothing, in seconds", "1.5"]]) {
    await page.getByLabel(label).fill(value);
    await page.getByLabel(label).press("Enter");
  }
  await app.button("Close").click();
  const events = await labels(app, "BIDS events.tsv");
  expect([events.name, events.text.split("\n").map((line) => line.split("\t")[0])]).toEqual(["task-walk_events.tsv", ["onset", "0", "23", "38", "50", ""]]);
  await expect(page.locator(".paragraph")).toContainText(/reaction time of 2 s.*given 3 boundaries.*SD 1.5 s/s);
  const flags = "--reaction-time 2 --kernel 1.5 --boundaries 3";
  await page.getByText("The same from a script").click();
  await expect(page.locator(".command")).toContainText(flags);
  writeFileSync(info.outputPath("presses.csv"), PRESSES);
  expect(crowdseg("export", "events", "--duration", "60", ...flags.split(" "), info.outputPath("presses.csv"))).toBe(events.text);
});

test("the reasons follow the method, and begin with whether it is a boundary", async ({ app, page }) => {
  await app.add(crowd("gold", (at) => Number(at % 10 === 0)));
  await app.fitted(1);
  await app.goTo("#/conversation/1/50");
  await expect(page.locator(".why-lead")).toHaveText("A boundary, by the consensus.");
  await expect(page.getByText("They do not change the consensus")).toBeVisible();
  await page.getByLabel("Method").and(page.locator("select")).selectOption("Majority");
  await expect(page.locator(".why-lead")).toHaveText("A boundary, by the majority vote: 4 of 7 marked it.");
  await page.getByLabel("Method").and(page.locator("select")).selectOption("Both HMMs");
  await expect(page.locator(".why-lead")).toContainText("the lower of the two HMMs' probabilities");
  await expect(app.figure("Why this place?")).toContainText("HMM: these add up");
});
